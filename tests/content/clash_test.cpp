#include "content/fluid_updates.hpp"
#include "model/crafting.hpp"
#include "support/basics.hpp"

namespace unmoor::test {

TEST(Clashes, ARecipeThatAnotherWouldHideIsNamedWithIt) {
    for (const auto& [recipe, other] : {
             std::pair(R"("rows": ["C", "/"], "key": {"C": "#coals", "/": "stick"})", "torch"),
             {R"("rows": ["C", "/"], "key": {"C": "coal", "/": ["bone", "stick"]})", "torch"},
             {R"("from": ["stick", "coal"])", "torch"},
             {R"("rows": ["  P", " PP", "PPP"], "key": {"P": "oak_planks"})", "oak_stairs"},
             {R"("rows": ["P  ", "PP ", "PPP"], "key": {"P": "oak_planks"})", "oak_stairs"},
             {R"("rows": ["VC"], "key": {"V": "vine", "C": "cobblestone"})", "mossy_cobblestone"},
         }) {
        const auto loaded =
            load_base_content({{"mod.json", text(R"({{"recipes": [{{"makes": "diamond", {}}}]}})", recipe)}});
        EXPECT_TRUE(fails_with(loaded, R"(mod.json: recipe for "diamond": clashes with )")) << recipe;
        EXPECT_TRUE(fails_with(loaded, text(R"(recipe for "{}")", other))) << recipe;
    }
    EXPECT_TRUE(fails_with(load_base_content({{"mod.json", R"({"smelting": [{"makes": "diamond", "from": "sand"}]})"}}),
                           R"(smelting of "glass")"));
}

TEST(Clashes, ARecipeThatDiffersOrMakesTheSameIsNone) {
    ok(load_base_content({{"mod.json", R"({"recipes": [
        {"makes": "diamond", "rows": ["/", "C"], "key": {"C": "coal", "/": "stick"}},
        {"makes": "diamond", "from": ["coal", "coal", "stick", "bone"]},
        {"makes": "apple", "from": ["coal", "stick", "stick", "bone"]},
        {"makes": "torch", "count": 4, "rows": ["C", "/"], "key": {"C": ["coal", "bone"], "/": "stick"}}]})"}}));
}

TEST(Clashes, ARecipeForAModsOwnItemGoesBeforeOneThatTakesItByItsTag) {
    const auto loaded = ok(load_base_content({{"mod.json", R"({
        "items": [{"name": "m:ember", "like": "coal", "tags": ["coals"]}],
        "recipes": [{"makes": "lantern", "rows": ["C", "/"], "key": {"C": "m:ember", "/": "stick"}}]})"}}));
    for (const auto& [head, made] : {std::pair("m:ember", "lantern"), {"coal", "torch"}}) {
        CraftingGrid grid{};
        grid[0] = {*loaded->find_item(head), 1};
        grid[3] = {*loaded->find_item("stick"), 1};
        EXPECT_EQ((*loaded)[match_recipe(*loaded, grid)->makes.item].name, made);
    }
}

TEST(Clashes, AMaterialOrAPictureCannotBeRedefinedInSilence) {
    EXPECT_TRUE(fails_with(load_base_content({{"mod.json", R"({"materials": {"stone": {"density": 10}}})"}}),
                           "mod.json: material stone is defined twice"));
    const ContentFile picture{"a.json", R"({"pictures": {"m:a.png": "ffffffff"}})"};
    EXPECT_TRUE(fails_with(load_base_content({picture, picture}), "picture m:a.png is defined twice"));
}

TEST(LiveFluids, AreDefinedJustAsInAContentFile) {
    const std::string json = R"({
        "fluid_effects": [{"name": "m:murk", "like": "in_lava", "saturation": 0.5}],
        "fluids": [
          {"name": "m:brine", "like": "water", "density": 1200},
          {"name": "m:thick", "like": "m:brine", "drag": 3, "effect": "m:murk", "shaders": null},
          {"like": "lava_source", "each": [{"name": "m:slag"}, {"name": "m:cold", "light": 0, "interactions": {}}]},
          {"for": "hyphae", "name": "m:{fungus}", "like": "water_source", "texture": "plain #ffffff"}]})";
    const auto filed = ok(load_base_content({{"mod.json", json}}));
    const auto live = ok(load_base_content());
    ok(define_fluids(*live, ok(Json::parse(json))));
    ASSERT_EQ(live->fluid_count(), filed->fluid_count());
    for (size_t id = 1; id < live->fluid_count(); ++id) {
        FluidType type = (*live)[static_cast<FluidId>(id)];
        const FluidType& wanted = (*filed)[static_cast<FluidId>(id)];
        EXPECT_EQ(live->textures()[raw(type.texture)], filed->textures()[raw(wanted.texture)]) << type.name;
        EXPECT_EQ(live->textures()[raw(type.flowing_texture)], filed->textures()[raw(wanted.flowing_texture)]);
        type.texture = wanted.texture;
        type.flowing_texture = wanted.flowing_texture;
        EXPECT_EQ(encoded(type), encoded(wanted)) << type.name;
        EXPECT_EQ(encoded(live->effect_of(type)), encoded(filed->effect_of(wanted))) << type.name;
    }
    EXPECT_EQ((*live)[*live->find_fluid("m:thick")].density, 1200.0F);
    EXPECT_TRUE(fails_with(define_fluids(*live, ok(Json::parse(R"({"fluids": [{"name": "m:a", "like": "m:a"}]})"))),
                           R"("like" is "m:a", which is not defined)"));
}

}  // namespace unmoor::test
