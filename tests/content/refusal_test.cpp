#include "support/basics.hpp"

namespace unmoor::test {
namespace {

/// Each is a file, and what must be said about it after its name.
void expect_refused(std::initializer_list<std::pair<const char*, const char*>> cases) {
    for (const auto& [json, cause] : cases) {
        EXPECT_TRUE(fails_with(load_base_content({{"mod.json", json}}), text("mod.json: {}", cause))) << json;
    }
}

}  // namespace

TEST(BadData, Blocks) {
    expect_refused({
        {R"({"blocks": [7]})", R"(entry 1 of "blocks": must be an object)"},
        {R"({"blocks": [{"like": "stone"}]})", R"(entry 1 of "blocks": "name" is missing)"},
        {R"({"blocks": [{"for": "gems", "name": "a"}]})", R"(entry 1 of "blocks": there is no family "gems")"},
        {R"({"blocks": [{"each": [1]}]})", R"(entry 1 of "blocks": "each" must be a list of objects)"},
        {R"({"blocks": [{"name": "a"}]})", R"(block "a": "texture" is missing)"},
        {R"({"blocks": [{"name": "a", "like": "stone", "hardnes": 1}]})", R"(block "a": "hardnes" is not a known key)"},
        {R"({"blocks": [{"name": "a", "like": "stone", "drops": ["ruby"]}]})",
         R"(block "a": in "drops": "item" is "ruby", which is no item)"},
        {R"({"blocks": [{"name": "a", "like": "stone", "becomes": {"axe": "b"}}]})",
         R"(block "a": in "becomes": "axe" is "b", which is no block)"},
        {R"({"blocks": [{"name": "a", "like": "stone", "soil": "#loam"}]})",
         R"(block "a": "soil" holds "#loam", a tag that nothing has)"},
        {R"({"blocks": [{"name": "a", "like": "stone", "behaviours": ["crop"]}]})",
         R"(block "a": "behaviours" holds "crop", which needs a shape with the property "age")"},
        {R"({"blocks": [{"name": "a", "like": "stone", "shape": "bed"}]})", R"(block "a": "parts" lacks "frame")"},
        {R"({"blocks": [{"name": "a", "like": "stone", "parts": {"lid": "plain #ffffff"}}]})",
         R"(block "a": in "parts": "lid" is not a known key)"},
        {R"({"blocks": [{"name": "a", "like": "furnace", "variants": [{"when": {"lit": "yes"}}]}]})",
         R"(block "a": in "variants": "when" names "yes", no value of lit)"},
    });
}

TEST(BadData, ItemsAndRecipes) {
    expect_refused({
        {R"({"items": [{"name": "stick", "like": "coal"}]})", R"(item "stick": is defined twice)"},
        {R"({"items": [{"name": "a", "like": "coal", "tool": "axe"}]})", R"(item "a": "tier" and "tool" go together)"},
        {R"({"items": [{"name": "a", "like": "coal", "holds": "oil"}]})", R"(item "a": "holds" must be the name of a)"},
        {R"({"recipes": [{"makes": "ruby", "from": ["coal"]}]})",
         R"(recipe for "ruby": "makes" is "ruby", which is no)"},
        {R"({"recipes": [{"makes": "coal", "rows": ["X"], "key": {}}]})", R"(recipe for "coal": "key" lacks "X")"},
        {R"({"recipes": [{"makes": "coal", "rows": ["XXXX"], "key": {"X": "dirt"}}]})",
         R"(recipe for "coal": "rows" must be a pattern of up to 3 x 3)"},
        {R"({"recipes": [{"makes": "shears", "count": 2, "from": ["dirt"]}]})",
         R"(recipe for "shears": "count" must be from 1 to 1)"},
        {R"({"smelting": [{"makes": "coal"}]})", R"(smelting of "coal": "from" is missing)"},
    });
}

TEST(BadData, ShapesSpritesAndTextures) {
    expect_refused({
        {R"({"shapes": {"s": {"model": [[0, 0, 0, 17, 8, 8]]}}})", R"(shape s: "box" must be)"},
        {R"({"shapes": {"s": {"model": [{"sheet": [0, 0, 0, 1, 1, 1, 2, 2, 2], "texture": "top"}]}}})",
         R"(shape s: "sheet" must be three corners)"},
        {R"({"shapes": {"s": {"model": [{"box": [0, 0, 0, 8, 8, 8], "turn": 45}]}}})",
         R"(shape s: "turn" is not a known)"},
        {R"({"shapes": {"s": {"properties": {"p": {"values": ["a", "a"]}}}}})",
         R"(shape s: property p: "values" holds one of them twice)"},
        {R"({"sprites": {"s": ["..3", "..7"]}})", R"(sprite s: row 2 holds "7", which is no shade)"},
        {R"({"sprites": {"s": ["123451234|"]}})", R"(sprite s: row 1 has more than 8 pixels)"},
        {R"({"sprites": {"rock": []}})", R"(sprite rock has the name of a pattern)"},
        {R"({"items": [{"name": "a", "texture": "rock #808080 +"}]})",
         R"(item "a": "texture" is wrong: texture "" is not)"},
        {R"({"items": [{"name": "a", "texture": "gem grey"}]})",
         R"(item "a": "texture" is wrong: "grey" is not a colour)"},
        {R"({"items": [{"name": "a", "texture": "gem #808080 16"}]})",
         R"(item "a": "texture" is wrong: "16" is not a)"},
    });
}

}  // namespace unmoor::test
