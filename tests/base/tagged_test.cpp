#include "base/tagged.hpp"

#include <gtest/gtest.h>

namespace unmoor::test {
namespace {

struct EarlierShape {
    u8 level = 3;
    std::string label;

    UNMOOR_TAGGED(1, level, 5, label)
};

struct LaterShape {
    std::string label;
    std::vector<u16> marks;
    u8 level = 3;

    UNMOOR_TAGGED(5, label, 9, marks, 1, level)
};

template <class Record>
std::optional<Record> read_whole(const Bytes& bytes) {
    ByteReader in(bytes);
    Record record;
    read_tagged(in, record);
    return in.finished() ? std::optional(record) : std::nullopt;
}

}  // namespace

TEST(Tagged, AFieldIsItsTagItsLengthAndItsBytesAndADefaultIsLeftOut) {
    EXPECT_EQ(tagged_bytes(EarlierShape{7, "ab"}), (Bytes{1, 1, 7, 5, 3, 2, 'a', 'b'}));
    EXPECT_EQ(tagged_bytes(EarlierShape{3, "a"}), (Bytes{5, 2, 1, 'a'}));
    EXPECT_EQ(tagged_bytes(EarlierShape{}), Bytes());
}

TEST(Tagged, ARecordIsReadWhateverFieldsHaveBeenAddedOrMoved) {
    const LaterShape later = read_whole<LaterShape>(tagged_bytes(EarlierShape{7, "ab"})).value_or(LaterShape());
    EXPECT_EQ(later.level, 7);
    EXPECT_EQ(later.label, "ab");
    EXPECT_TRUE(later.marks.empty());
    const auto earlier = read_whole<EarlierShape>(tagged_bytes(LaterShape{"x", {1, 2}, 0})).value_or(EarlierShape());
    EXPECT_EQ(earlier.level, 0);
    EXPECT_EQ(earlier.label, "x");
}

TEST(Tagged, AFieldThatIsCutOffOrTooLongIsRefused) {
    EXPECT_FALSE(read_whole<EarlierShape>({5, 3, 2, 'a'}));
    EXPECT_FALSE(read_whole<EarlierShape>({1, 2, 7, 7}));
    EXPECT_FALSE(read_whole<EarlierShape>({1}));
}

}  // namespace unmoor::test
