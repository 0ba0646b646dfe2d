#include "terrain/places.hpp"

namespace unmoor::test {
namespace {

Result<> create_with(const std::string& json) {
    UNMOOR_LET(modded, load_base_content({{"mod.json", json}}));
    UNMOOR_TRY(Generator::create("terrain", 1, *modded));
    return {};
}

}  // namespace

TEST(Trees, EachWoodGrowsWholeTreesWhoseLeavesWillLast) {
    const auto generator = ok(Generator::create("void", 1, content()));
    for (const std::string wood : {"oak", "spruce", "birch", "dark_oak", "jungle", "acacia"}) {
        std::set<size_t> sizes;
        for (u64 key = 0; key < 25; ++key) {
            const std::vector<Feature> tree = generator->grow_tree(wood, key);
            ASSERT_EQ(tree.at(0).cell, Cell());
            std::set<Cell> cells;
            std::set<Cell> logs;
            std::set<Cell> leaves;
            for (const auto& [cell, state] : tree) {
                ASSERT_TRUE(cells.insert(cell).second && cell.y >= 0);
                if (content()[state].type->name == wood + "_log") logs.insert(cell);
                if (content()[state].type->name == wood + "_leaves") leaves.insert(cell);
            }
            for (size_t i = 0; i < logs.size(); ++i) ASSERT_TRUE(logs.contains(tree[i].cell)) << "logs come first";
            ASSERT_EQ(steps_to_a_log({Cell()}, logs).size(), logs.size()) << "they join face to face";
            const std::map<Cell, int> steps = steps_to_a_log(logs, leaves);
            ASSERT_EQ(steps.size(), leaves.size());
            for (const auto& [leaf, count] : steps) ASSERT_LE(count, 6);
            ASSERT_GT(leaves.size(), 20U) << wood;
            ASSERT_EQ(generator->grow_tree(wood, key).size(), tree.size());
            sizes.insert(tree.size());
        }
        EXPECT_GT(sizes.size(), 8U) << wood;
    }
    EXPECT_TRUE(generator->grow_tree("baobab", 1).empty());
}

TEST(Nature, EachGeneratorListsWhatItPlaces) {
    const auto names_of = [](const char* generator) {
        std::set<std::string> names;
        for (const BlockId id : ok(Generator::create(generator, 1, content()))->natural_blocks()) {
            names.insert(content()[id].name);
        }
        return names;
    };
    EXPECT_EQ(names_of("ocean"), std::set<std::string>{"stone"});
    EXPECT_TRUE(names_of("void").empty());
    const std::set<std::string> natural = names_of("terrain");
    for (const std::string_view name :
         split("calcite dirt coarse_dirt grass_block podzol mud moss_block sand red_sand sandstone red_sandstone "
               "terracotta gravel clay snow snow_block ice packed_ice prismarine oak_log spruce_log birch_log "
               "dark_oak_log jungle_log acacia_log short_grass tall_grass fern large_fern dead_bush cactus sugar_cane "
               "lily_pad dandelion poppy cornflower blue_orchid allium oxeye_daisy red_mushroom brown_mushroom pumpkin "
               "melon cobweb vine bee_nest kelp seagrass tube_coral_fan",
               ' ')) {
        EXPECT_TRUE(natural.contains(std::string(name))) << name;
    }
    EXPECT_FALSE(natural.contains("air") || natural.contains("oak_planks"));
}

TEST(Nature, AModAddsABiomeATreeAndAnOre) {
    const auto modded = ok(load_base_content({{"mod.json", R"({
        "trees": [{"name": "mod:mast", "like": "birch", "log": "iron_block"}],
        "ores": [{"name": "mod:bricks", "replaces": {"stone": "bricks"}, "veins": 20}],
        "biomes": [{"name": "mod:felt", "humidity": -0.05, "cover": "red_wool",
                    "trees": [{"kind": "mod:mast", "chance": 1}]}]})"}}));
    const auto generator = ok(Generator::create("terrain", 1, *modded));
    const SectionPos place = containing<Sections>(find_biome(*generator, "mod:felt"));
    std::set<std::string> found;
    for (const SectionPos pos : SectionBox::at(place).grown(1)) {
        const Section section = generator->plan(column_of(pos))->generate(pos.y);
        for (const u16 state : section.blocks.palette()) {
            found.insert((*modded)[static_cast<StateId>(state)].type->name);
        }
    }
    for (const char* name : {"red_wool", "iron_block", "bricks"}) EXPECT_TRUE(found.contains(name)) << name;
}

TEST(Nature, ABadEntryIsRefusedWithItsFileNameAndCause) {
    const std::pair<const char*, const char*> cases[]{
        {R"({"biomes": [{"name": "bog", "cover": "peat"}]})",
         R"(mod.json: biome "bog": "cover" is wrong: there is no block "peat")"},
        {R"({"biomes": [{"name": "bog"}]})", R"(biome "bog": "cover" is missing)"},
        {R"({"biomes": [{"name": "bog", "cover": "torch"}]})", "must be a solid block"},
        {R"({"biomes": [{"name": "bog", "like": "swamp", "shade": "pink"}]})", R"(has no shade "pink")"},
        {R"({"biomes": [{"name": "bog", "like": "swamp", "rock": ["sand"]}]})", "sand, which falls"},
        {R"({"biomes": [{"name": "bog", "like": "swamp", "trees": [{"kind": "elm"}]}]})", R"(no tree "elm")"},
        {R"({"biomes": [{"name": "bog", "like": "swamp", "plants": [{"block": "fern", "odds": 1}]}]})",
         R"(in "plants": "odds" is not a known key)"},
        {R"({"biomes": [{"name": "swamp", "cover": "mud"}]})", R"(biome "swamp": is defined twice)"},
        {R"({"biomes": [7]})", R"(mod.json: entry 1 of "biomes": must be an object)"},
        {R"({"biomes": 7})", R"(mod.json: "biomes" must be a list)"},
        {R"({"trees": [{"name": "elm", "like": "ash"}]})", R"(tree "elm": "like" is "ash", which is not defined)"},
        {R"({"trees": [{"name": "elm", "like": "oak", "height": [9, 3]}]})", R"("height" must be a whole number or)"},
        {R"({"ores": [{"name": "tin", "like": "iron", "radius": 90}]})",
         R"(ore "tin": "radius" must be from 0.5 to 7)"},
        {R"({"terrain": {"strata": [{"block": "sand"}]}})", R"(mod.json: terrain: in "strata": "block" cannot be)"},
    };
    for (const auto& [json, words] : cases) EXPECT_TRUE(fails_with(create_with(json), words));
}

}  // namespace unmoor::test
