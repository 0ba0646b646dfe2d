#include "support/basics.hpp"

namespace unmoor::test {

TEST(Titles, ComeFromTheKeyOrTheNameAndAreNotInherited) {
    const auto loaded = ok(load_base_content({{"m.json", R"({
        "blocks": [{"name": "m:a", "like": "stone", "title": "Altar", "description": "Old.\nCold."},
                   {"name": "m:big_altar", "like": "m:a"},
                   {"for": "woods", "name": "m:{wood}_x", "like": "stone", "title": "{wood} chair", "description": "Of {wood}."}],
        "items": [{"name": "m:rod", "like": "wand"}, {"name": "m:k", "like": "stick", "title": "Key"}]})"}}));
    const auto shown = [&](const char* name) {
        const ItemType& item = (*loaded)[loaded->find_item(name).value_or(ItemId::none)];
        return item.title + "|" + item.description;
    };
    EXPECT_EQ(shown("m:a"), "Altar|Old.\nCold.");
    EXPECT_EQ((*loaded)[loaded->find_block("m:a").value_or(BlockId::air)].title, "Altar");
    EXPECT_EQ(shown("m:big_altar"), "Big altar|");
    EXPECT_EQ(shown("m:dark_oak_x"), "Dark oak chair|Of dark oak.");
    EXPECT_EQ(shown("m:rod"), "Rod|");
    EXPECT_EQ(shown("m:k"), "Key|");
    EXPECT_TRUE(mentions(shown("helm"), "Helm|Makes your build a boat"));
}

TEST(Titles, ThatCannotBeShownAreRefused) {
    const auto with = [](const std::string& keys) {
        return load_base_content({{"m.json", R"({"items": [{"like": "stick", )" + keys + "}]}"}});
    };
    EXPECT_TRUE(fails_with(with(R"("name": "m:a", "title": "a\nb")"), "must be one line"));
    EXPECT_TRUE(fails_with(with(R"("name": "m:a", "title": ")" + std::string(201, 'a') + "\""), "at most 200"));
    EXPECT_TRUE(fails_with(with(R"("title": "A", "each": [{"name": "m:a"}, {"name": "m:b"}])"), "not beside it"));
}

}  // namespace unmoor::test
