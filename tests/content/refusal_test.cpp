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

TEST(BadData, BehavioursAndVehicleParts) {
    expect_refused({
        {R"({"behaviours": ["hums"]})", R"("behaviours" must be an object)"},
        {R"({"behaviours": {"crop": {}}})", "behaviour crop is defined twice"},
        {R"({"behaviours": {"Hums": {}}})", R"(the name of behaviour "Hums" may hold only)"},
        {R"({"behaviours": {"hums": {"key": ["slots"]}}})", R"(behaviour hums: "key" is not a known key)"},
        {R"({"behaviours": {"hums": {"vehicle_part": "oar"}}})", R"(behaviour hums: "vehicle_part" must be one of)"},
        {R"({"behaviours": {"hums": {"properties": ["pitch"]}},
             "blocks": [{"name": "a", "like": "stone", "behaviours": ["hums"]}]})",
         R"(block "a": "behaviours" holds "hums", which needs a shape with the property "pitch")"},
        {R"({"shapes": {"s": {"behaviours": ["hums"]}}})", R"(shape s: "behaviours" holds "hums", which is no)"},
        {R"({"blocks": [{"name": "a", "like": "chest", "slots": 0}]})",
         R"(block "a": "behaviours" holds "storage", which needs "slots")"},
        {R"({"blocks": [{"name": "a", "like": "cannon", "powder": null}]})",
         R"(block "a": "behaviours" holds "cannon", which needs "shot" and "powder")"},
        {R"({"vehicle_parts": [1]})", R"("vehicle_parts" must be a list of texts)"},
        {R"({"vehicle_parts": ["wheel"]})", "vehicle part wheel is defined twice"},
        {R"({"blocks": [{"name": "a", "like": "stone", "vehicle_part": "oar"}]})",
         R"(block "a": "vehicle_part" must be one of none, helm, seat, wheel)"},
    });
}

TEST(BadData, Roles) {
    expect_refused({
        {R"({"roles": ["helm"]})", R"("roles" must be an object)"},
        {R"({"roles": {"hlem": "stone"}})", R"(there is no role "hlem")"},
        {R"({"roles": {"helm": 3}})", "role helm must be set to text or null"},
        {R"({"roles": {"helm": "stick"}})", R"(role helm: there is no block "stick")"},
        {R"({"roles": {"helm": "stone[lit=true]"}})", R"(role helm: stone has no property "lit")"},
        {R"({"roles": {"helm": {"block": "stone"}}})", "role helm is defined twice"},
        {R"({"roles": {"sea_fluid": "stone"}})", R"(role sea_fluid: there is no fluid "stone")"},
        {R"({"roles": {"sea_fluid": "lava"}})", R"(role sea_fluid: "lava" is not a fluid's source)"},
        {R"({"roles": {"player_figure": "elf"}})", R"(role player_figure: there is no creature "elf")"},
        {R"({"roles": {"m:coin": {"item": "ruby"}}})", R"(role m:coin: there is no item "ruby")"},
        {R"({"roles": {"m:coin": {"thing": "coal"}}})", "role m:coin must have one key"},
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
