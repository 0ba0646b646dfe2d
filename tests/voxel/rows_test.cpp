#include "support/basics.hpp"
#include "voxel/paletted.hpp"

namespace unmoor::test {

TEST(PalettedRows, AgreeWithAPlainArrayAtEveryWidth) {
    constexpr int size = 1024;
    for (const int values : {1, 2, 4, 16, 200, 600}) {
        Random random(values);
        PalettedArray packed(size);
        std::vector<u16> plain(size);
        for (int round = 0; round < 1500; ++round) {
            const int first = random.between(0, size - 1);
            const int count = std::min(size - first, round % 20 == 0 ? random.between(1, 100) : 1);
            const auto value = static_cast<u16>(random.between(0, values - 1));
            packed.fill_run(first, count, value);
            std::fill_n(plain.begin() + first, count, value);
            const int row = 32 * random.between(0, size / 32 - 1);
            const u16 wanted = plain[round % 2 == 0 ? row : first];
            u32 expected = 0;
            for (int i = 0; i < 32; ++i) expected |= (plain[row + i] == wanted ? 1U : 0U) << i;
            ASSERT_EQ(packed.matches(row, wanted), expected) << values;
        }
        EXPECT_EQ(packed.unpacked(), plain) << values;
    }
}

}  // namespace unmoor::test
