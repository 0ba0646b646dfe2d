#include "builds/translate.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

using Row = std::vector<std::string>;

std::vector<Row> rows_of(const char* table) {
    const std::string whole = contents_of(shared("builds") / table);
    std::vector<Row> rows;
    for (const std::string_view line : split(trimmed(whole), '\n')) {
        const std::vector<std::string_view> fields = split(trimmed(line), '\t');
        rows.emplace_back(fields.begin(), fields.end());
    }
    rows.erase(rows.begin());
    return rows;
}

std::string bare(const std::string& name) {
    return name.substr(name.find(':') + 1);
}

const BlockType& type(std::string_view name) {
    return content()[content().find_block(name).value()];
}

const ItemType& item(std::string_view name) {
    return content()[content().find_item(name).value()];
}

/// What a state is sure to leave when no special tool is used, as in "2 oak_slab".
std::string sure_drops(std::string_view description) {
    const StateId state = block(description).state;
    const BlockType& own = *content()[state].type;
    std::string listed;
    for (const Drop& drop : own.drops) {
        const bool applies = drop.states.empty() || drop.states[raw(state) - raw(own.first_state)];
        if (!applies || drop.tool != Tool::none || drop.chance < 1 || drop.least == 0) continue;
        listed += text("{}{} {}", listed.empty() ? "" : ", ", drop.least, content()[drop.item].name);
    }
    return listed;
}

}  // namespace

TEST(BlockFacts, EveryCommonBlockOfRealBuildsImportsAsItself) {
    SKIP_WITHOUT_SHARED();
    const ImportNames names = ok(ImportNames::load());
    const std::vector<Row> rows = rows_of("block-frequency.tsv");
    ASSERT_GT(rows.size(), 150U);
    for (const Row& row : rows) {
        const Translation translation = names.translate({"sponge", Int3(1), false, {row[0]}, {0}}, content());
        const CellValue value = translation[0].value();
        if (row[5] == "no") {
            EXPECT_TRUE(content()[value.state].geometry->model_is_cube) << row[0] << ", a mod's plain cube";
        } else if (value.fluid) {
            EXPECT_EQ(content()[value.fluid.id()].name, bare(row[0]) + "_source");
        } else {
            EXPECT_EQ(content()[value.state].type->name, bare(row[0]));
        }
    }
}

TEST(BlockFacts, HardnessResistanceLightAndToolsAreThoseOfTheTable) {
    SKIP_WITHOUT_SHARED();
    constexpr std::array tools{"none", "pickaxe", "axe", "shovel", "sword", "hoe", "shears"};
    constexpr std::array tiers{"", "wooden", "stone", "iron", "diamond", "golden"};
    const std::vector<Row> rows = rows_of("block-facts.tsv");
    ASSERT_EQ(rows.size(), 150U);
    for (const Row& row : rows) {
        const std::string name = bare(row[0]);
        SCOPED_TRACE(name);
        const Fluid fluid = content().full_fluid(name);
        const Optics optics = content().optics(fluid ? CellValue{StateId::air, fluid} : block(name));
        EXPECT_EQ(optics.emission.block(), std::stoi(row[3]));
        // The table has 0 for these. With 1 a block stops light at the sides that it covers.
        EXPECT_EQ(optics.opacity, name.ends_with("_stairs") || name.ends_with("_slab") ? 1 : std::stoi(row[4]));
        if (fluid) continue;
        const Digging& digging = type(name).digging;
        EXPECT_FLOAT_EQ(digging.hardness, std::stof(row[1]));
        EXPECT_FLOAT_EQ(type(name).resistance, std::stof(row[2]));
        EXPECT_EQ(tools[raw(digging.tool)], row[5]);
        EXPECT_EQ(digging.min == Tier::none ? "-" : text("{}_{}", tiers[raw(digging.min)], row[5]), row[6]);
    }
}

TEST(BlockFacts, FireOddsAndIce) {
    const std::map<std::string, std::pair<int, int>> odds{
        {"birch_planks", {5, 20}}, {"oak_log", {5, 5}},        {"acacia_leaves", {30, 60}},
        {"red_wool", {30, 60}},    {"bookshelf", {30, 20}},    {"hay_block", {60, 20}},
        {"tnt", {15, 100}},        {"short_grass", {60, 100}}, {"stone", {0, 0}}};
    for (const auto& [name, pair] : odds) {
        EXPECT_EQ((std::pair<int, int>(type(name).ignite_odds, type(name).burn_odds)), pair) << name;
    }
    EXPECT_FLOAT_EQ(type("ice").friction, 0.03F);
    EXPECT_FLOAT_EQ(type("ice").density, 917.0F);
    EXPECT_GE(content().block_count(), 250U);
}

TEST(Drops, DependOnTheState) {
    EXPECT_EQ(sure_drops("stone"), "1 cobblestone");
    EXPECT_EQ(sure_drops("stone_stairs"), "1 stone_stairs");
    EXPECT_EQ(sure_drops("oak_slab[type=top]"), "1 oak_slab");
    EXPECT_EQ(sure_drops("oak_slab[type=double]"), "2 oak_slab");
    EXPECT_EQ(sure_drops("iron_door[half=lower]"), "1 iron_door");
    EXPECT_EQ(sure_drops("iron_door[half=upper]"), "");
    EXPECT_EQ(sure_drops("red_bed[part=foot]"), "1 red_bed");
    EXPECT_EQ(sure_drops("red_bed[part=head]"), "");
    EXPECT_EQ(sure_drops("wheat[age=6]"), "1 wheat_seeds");
    EXPECT_EQ(sure_drops("wheat[age=7]"), "1 wheat_seeds, 1 wheat");
    EXPECT_EQ(sure_drops("wall_torch"), "1 torch");
    EXPECT_EQ(sure_drops("farmland"), "1 dirt");
    EXPECT_EQ(sure_drops("fire"), "");
}

TEST(Changes, CopperAgesInFourStagesAndWaxStopsIt) {
    const auto after = [](std::string_view name, Change change) {
        return content()[type(name).becomes[raw(change)]].name;
    };
    EXPECT_EQ(after("copper_block", Change::age), "exposed_copper");
    EXPECT_EQ(after("weathered_cut_copper_slab", Change::age), "oxidized_cut_copper_slab");
    EXPECT_EQ(after("oxidized_copper", Change::age), "air");
    EXPECT_EQ(after("oxidized_copper", Change::axe), "weathered_copper");
    EXPECT_EQ(after("copper_block", Change::axe), "air");
    EXPECT_EQ(after("exposed_copper", Change::wax), "waxed_exposed_copper");
    EXPECT_EQ(after("waxed_exposed_copper", Change::axe), "exposed_copper");
    EXPECT_TRUE(type("exposed_copper").has(Behaviour("ages")));
    EXPECT_FALSE(type("waxed_exposed_copper").has(Behaviour("ages")));
    EXPECT_FALSE(type("iron_door").has(behaviour::opens));
    EXPECT_TRUE(type("iron_trapdoor").has(Behaviour("opens_by_signal")));
}

TEST(Items, ToolsWearAndAFullSuitOfDiamondIsTwentyPoints) {
    const std::map<std::string, int> uses{
        {"wooden", 59}, {"stone", 131}, {"iron", 250}, {"diamond", 1561}, {"golden", 32}};
    for (const auto& [kind, durability] : uses) {
        for (const char* tool : {"pickaxe", "axe", "shovel", "sword", "hoe"}) {
            EXPECT_EQ(item(text("{}_{}", kind, tool)).durability, durability);
            EXPECT_EQ(item(text("{}_{}", kind, tool)).max_stack, 1);
        }
    }
    int points = 0;
    for (const char* piece : {"helmet", "chestplate", "leggings", "boots"}) {
        points += item(text("diamond_{}", piece)).armour.value().points;
    }
    EXPECT_EQ(points, 20);
}

TEST(Recipes, NoGridFitsTwoThatMakeDifferentThings) {
    const auto overlap = [](const Ingredient& a, const Ingredient& b) {
        return a.empty() ? b.empty() : std::ranges::find_first_of(a, b) != a.end();
    };
    const auto clash = [&](const Recipe& a, const Recipe& b) {
        if (a.width != 0 && b.width != 0) {
            std::vector<Ingredient> mirrored = b.from;
            for (auto row = mirrored.begin(); row != mirrored.end(); row += b.width) std::reverse(row, row + b.width);
            return a.width == b.width &&
                   (std::ranges::equal(a.from, b.from, overlap) || std::ranges::equal(a.from, mirrored, overlap));
        }
        std::vector<Ingredient> first = a.from;
        std::vector<Ingredient> second = b.from;
        std::erase(first, Ingredient());
        std::erase(second, Ingredient());
        const auto all_in = [&](const auto& these, const auto& those) {
            return std::ranges::all_of(these, [&](const Ingredient& one) {
                return std::ranges::any_of(those, [&](const Ingredient& other) { return overlap(one, other); });
            });
        };
        return first.size() == second.size() && all_in(first, second) && all_in(second, first);
    };
    const std::vector<Recipe>& recipes = content().recipes();
    for (size_t a = 0; a < recipes.size(); ++a) {
        for (size_t b = 0; b < a; ++b) {
            EXPECT_FALSE(recipes[a].makes != recipes[b].makes && clash(recipes[a], recipes[b]))
                << content()[recipes[a].makes.item].name << " and " << content()[recipes[b].makes.item].name;
        }
    }
}

}  // namespace unmoor::test
