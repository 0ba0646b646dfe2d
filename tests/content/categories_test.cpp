#include "content/categories.hpp"

#include "support/basics.hpp"

namespace unmoor::test {

TEST(Categories, EveryItemHasOneAndAModsGoesByWhatItIs) {
    const auto loaded = ok(load_base_content({{"m.json", R"({
        "categories": [{"name": "m:relics", "items": ["m:holy_*"]}],
        "blocks": [{"name": "m:marble", "like": "stone"}, {"name": "m:tyre", "like": "wheel"},
                   {"name": "m:turbine", "like": "generator"}, {"name": "m:reed", "like": "fern"},
                   {"name": "m:ruby_ore", "like": "stone"}, {"name": "m:holy_ore", "like": "stone"},
                   {"name": "m:press", "like": "stone", "tags": ["category_machines"]}],
        "items": [{"name": "m:pie", "like": "bread"}, {"name": "m:cog", "like": "stick"}]})"}}));
    std::map<std::string, std::string> found;
    for (const Category& category : ok(read_categories(*loaded))) {
        for (const ItemId item : category.items) EXPECT_TRUE(found.emplace((*loaded)[item].name, category.name).second);
    }
    EXPECT_EQ(found.size(), loaded->item_count() - 1);
    for (const auto& [item, category] : std::map<std::string, std::string>{{"m:marble", "building"},
                                                                           {"m:tyre", "vehicles"},
                                                                           {"m:turbine", "machines"},
                                                                           {"m:reed", "nature"},
                                                                           {"m:ruby_ore", "nature"},
                                                                           {"m:holy_ore", "m:relics"},
                                                                           {"m:press", "machines"},
                                                                           {"m:pie", "food"},
                                                                           {"m:cog", "materials"},
                                                                           {"helm", "vehicles"},
                                                                           {"piston", "machines"},
                                                                           {"iron_sword", "tools"}}) {
        EXPECT_EQ(found[item], category) << item;
    }
}

TEST(Categories, AFaultyOneIsRefusedWithItsFile) {
    const auto with = [](const std::string& entry) {
        return load_base_content({{"m.json", R"({"categories": [)" + entry + "]}"}});
    };
    EXPECT_TRUE(fails_with(with(R"({"name": "food"})"), "m.json: categories: food is defined twice"));
    EXPECT_TRUE(fails_with(with(R"({"name": "m:a", "kinds": ["boats"]})"), "no kind boats"));
    EXPECT_TRUE(fails_with(with(R"({"name": "m:a", "item": []})"), "item"));
}

}  // namespace unmoor::test
