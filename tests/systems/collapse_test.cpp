#include <set>

#include "game/systems.hpp"
#include "support/hulls.hpp"
#include "support/trials.hpp"
#include "systems/blasts/explosion.hpp"
#include "systems/blueprints/blueprint.hpp"
#include "systems/blueprints/paste.hpp"
#include "systems/impacts/impacts.hpp"
#include "systems/structure/state.hpp"
#include "voxel/connectivity.hpp"
#include "world/assemble.hpp"
#include "world/cut_off.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/site.hpp"
#include "world/streaming.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

/// A wide foot, a pier at each end, and a deck of that many blocks between them, at y = 8.
Group& bridge(World& world, int length, std::string_view material, const char* kind = "build") {
    fill(world, {{-6, 0, 0}, {length + 1, 1, 8}}, "stone");
    for (const int x : {0, length + 1}) fill(world, {{x, 2, 4}, {x, 7, 4}}, "stone");
    fill(world, {{0, 8, 4}, {length + 1, 8, 4}}, material);
    return world.groups.at(ok(assemble(world, {{-6, 0, 0}, {length + 1, 8, 8}}, {.kind = kind})));
}

void remove_far_pier(World& world, const Group& group) {
    const int x = group.grid.bounds().max.x;
    refit(world, group, {{x, 2, 4}, {x, 8, 4}}, "air");
}

i64 deck_left(const Group& group) {
    return group.grid.copy({{7, 8, 4}, {200, 8, 4}}, CellBlock::Layers::blocks).states.size() -
           count_blocks(group.grid, {{7, 8, 4}, {200, 8, 4}}, "air");
}

void mine(World& world, Cell cell) {
    Site site(world, VolumeId::world, cell);
    ok(destroy_block(site, {.drops = false, .reason = Reason::mining}));
}

/// Returns the cells of its logs and leaves.
std::set<Cell> plant(World& world, std::string_view kind, Cell foot, u64 key) {
    std::set<Cell> cells;
    for (const Feature& part : world.generator->grow_tree(kind, key)) {
        const Cell cell = foot + (part.cell - Cell{});
        ok(load_terrain(world, CellBox::at(cell).grown(8)));
        const BlockType& there = *content()[world.terrain.block(cell)].type;
        if (there.name != "air" &&
            !(there.has(behaviour::leaves) && content()[part.state].type->has(behaviour::trunk))) {
            continue;
        }
        ok(write_edits(world, VolumeId::world, {{cell, {part.state}}}, {}));
        cells.insert(cell);
    }
    return cells;
}

/// The mean height of all the blocks of all groups that began above that level of their grid.
double height_of_upper_blocks(const World& world, int level) {
    double sum = 0.0;
    double count = 0.0;
    for (const auto& [id, group] : world.groups) {
        group.grid.for_each_block([&](Cell cell, StateId /*state*/) {
            sum += cell.y >= level ? group.record.pose.to_world(center_of(cell)).xyz.y : 0.0;
            count += cell.y >= level ? 1.0 : 0.0;
        });
    }
    return sum / count;
}

}  // namespace

TEST(Load, WithAPierGoneStoneHoldsAt6AndPlanksAt12AndStoneOf40Falls) {
    for (const auto& [length, material, holds] :
         {std::tuple(6, "stone", true), {12, "oak_planks", true}, {18, "stone", false}, {40, "stone", false}}) {
        const auto world = make_world("flat");
        const Group& group = bridge(*world, length, material);
        step(*world, 100);
        ASSERT_EQ(world->groups.size(), 1U);
        remove_far_pier(*world, group);
        step(*world, 6);
        EXPECT_EQ(deck_left(group) == length, holds) << length;
        EXPECT_TRUE(holds || deck_left(group) <= length / 4) << deck_left(group) << " is not near the root";
    }
}

TEST(Load, WhatStoodAsBuiltIsBracedToOneAndAHalfTimesItsLoadOnce) {
    const auto world = make_world("flat");
    fill(*world, {{-30, 0, 0}, {0, 9, 0}}, "iron_block");
    fill(*world, {{1, 9, 0}, {20, 9, 0}}, "stone");
    fill(*world, {{-30, 0, -3}, {0, 0, 3}}, "iron_block");
    const Group& crane = set_loose(*world, {{-30, 0, -3}, {20, 9, 3}});
    step(*world, 100);
    ASSERT_EQ(world->groups.size(), 1U);
    EXPECT_NEAR(crane.grid.data({31, 9, 3})->brace, 1.5 * 2400 * 20 * 20 / 2 / 120'000, 1e-3);
    EXPECT_FALSE(crane.grid.data({45, 9, 3}));

    // What is added afterwards has no such grace.
    refit(*world, crane, {{51, 9, 3}, {52, 9, 3}}, "stone");
    step(*world, 1);
    EXPECT_EQ(world->groups.size(), 1U);
    step(*world, 200);
    EXPECT_GT(world->groups.size(), 1U);
}

TEST(Load, ALogThatIsStrippedKeepsItsBraceAndItsWear) {
    const auto world = make_world("flat");
    const Group& group = bridge(*world, 80, "oak_log");
    step(*world, 100);
    Site log(*world, group.record.id, {7, 8, 4});
    BlockData before = log.data();
    ASSERT_GT(before.brace, 2.0F);
    before.wear = 0.25F;
    log.store(before);
    ASSERT_TRUE(log.become(Change::axe));
    EXPECT_EQ(log.data(), before);
}

TEST(Load, AHouseThatIsCutOffFromTheWorldStandsAsBuiltToo) {
    const auto world = make_world("flat");
    fill_tub(*world, {{0, 1, 0}, {24, 8, 24}}, "stone", true);
    fill(*world, CellBox::at({3, 0, 3}), "stone");
    mine(*world, {3, 0, 3});
    step(*world, 150);
    ASSERT_EQ(world->groups.size(), 1U);
    EXPECT_EQ(world->groups.begin()->second.get<LoadState>().proof, Proof::proven);
}

TEST(Load, APierThatGoesBeforeTheFirstJudgementStillCountsAsBuilt) {
    const auto world = make_world("flat");
    const Group& group = bridge(*world, 40, "stone");
    remove_far_pier(*world, group);
    step(*world, 6);
    EXPECT_LT(deck_left(group), 20);
}

TEST(Load, NothingIsJudgedWithoutASupportOrInAKindThatBearsNone) {
    GroupKind strong("strong");
    strong.bears_load = true;
    strong.bond_strength = [](const BlockState& /*block*/) { return 100.0; };
    for (const auto& [generator, kind] : {std::pair("void", "build"), {"flat", "rigid"}, {"flat", "strong"}}) {
        const auto world = make_world(generator, {.kinds = {GroupKind("rigid"), strong}});
        const Group& group = bridge(*world, 40, "stone", kind);
        step(*world, 60);
        remove_far_pier(*world, group);
        step(*world, 10);
        EXPECT_EQ(deck_left(group), 40) << kind;
    }
}

TEST(Load, AnotherGroupIsASupportToo) {
    const auto world = make_world("void");
    hover(*world, {{-8, -1, -1}, {44, -1, 9}}, "stone");
    const Group& group = bridge(*world, 40, "stone");
    step(*world, 20);
    remove_far_pier(*world, group);
    step(*world, 6);
    EXPECT_LT(deck_left(group), 20);
}

TEST(Load, EveryHouseStandsAndComesDownWhenItsGroundFloorIsBlastedOut) {
    SKIP_WITHOUT_SHARED();
    int houses = 0;
    for (const fs::directory_entry& file : fs::directory_iterator(shared("builds"))) {
        const std::string name = file.path().filename().string();
        const auto names = [&](const char* word) { return name.find(word) != std::string::npos; };
        if (std::ranges::none_of(std::array{"house", "mansion", "mill"}, names)) continue;
        const Result<Blueprint> blueprint = read_blueprint(file.path(), content(), base_registry());
        if (!blueprint) continue;
        ++houses;
        const auto world = make_world("flat");
        ok(paste(*world, *blueprint, {}));
        const Group& house = set_loose(*world, {{0, 0, 0}, {99, 99, 99}});
        const CellBox bounds = house.grid.bounds();
        const i64 blocks = house.grid.block_count();
        const int upper = bounds.min.y + std::max(4, bounds.size().y * 2 / 3);
        const double height = height_of_upper_blocks(*world, upper) - bounds.min.y;
        step(*world, 200);
        ASSERT_EQ(world->groups.size(), 1U) << name;
        EXPECT_EQ(house.grid.block_count(), blocks) << name;
        EXPECT_TRUE(house.record.asleep && house.get<LoadState>().proof == Proof::proven) << name;
        EXPECT_NEAR(height_of_upper_blocks(*world, upper), height, 0.05) << name;

        // Walls shield what is behind them, and one house stands on a plinth of solid stone.
        for (int x = bounds.min.x + 1; x <= bounds.max.x + 1; x += 3) {
            for (int z = bounds.min.z + 1; z <= bounds.max.z + 1; z += 3) {
                ok(explode(*world, {WorldPos(x, 1.5, z), 5.0}));
            }
        }
        step(*world, 200);
        EXPECT_LT(height_of_upper_blocks(*world, upper), height - 2.0) << name;
    }
    EXPECT_GE(houses, 2);
}

TEST(ImpactDamage, WearFollowsTheEnergyOnBothSides) {
    // A bar of two stone blocks, end on, has 2,400 kg × (speed² - 2²) to spend. Breaking both blocks takes 600 kJ, and
    // they spring back from a quarter of that.
    for (const auto& [speed, wear] : {std::pair(8.0, 0.0), std::pair(12.0, (336.0 - 150.0) / 450.0)}) {
        const auto world = make_world("void");
        world->record.rules.set(rule::gravity, 0);
        fill(*world, {{2, -2, -2}, {3, 2, 2}}, "stone");
        Grid bar(content());
        bar.fill({{0, 0, 0}, {1, 0, 0}}, block("stone"));
        const Group& ram = world->groups.at(
            ok(add_group(*world, std::move(bar), {.pose = {{-0.3, 0, 0}}, .velocity = {{speed, 0, 0}}})));
        step(*world, 6);
        EXPECT_NEAR(wear_of(world->terrain, {2, 0, 0}), wear, 0.02);
        EXPECT_NEAR(wear_of(ram.grid, {1, 0, 0}), wear, 0.02);
        EXPECT_EQ(wear_of(ram.grid, {0, 0, 0}) + wear_of(world->terrain, {2, 1, 0}), 0.0);
    }
}

TEST(ImpactDamage, AnIronBlockAt15HolesStoneAndSurvivesAndAStoneOneDoesNothing) {
    for (const bool aboard : {false, true}) {
        for (const auto& [shot, rule, holes] :
             {std::tuple("iron_block", 1, true), {"iron_block", 0, false}, {"stone", 1, false}}) {
            const auto world = make_world("void");
            world->record.rules.set(rule::gravity, 0);
            world->record.rules.set(rule::impact_damage, rule);
            const CellBox wall{{4, -3, -3}, {4, 3, 3}};
            fill(*world, wall, "stone");
            const Volume& target = aboard ? static_cast<const Volume&>(set_loose(*world, wall).grid) : world->terrain;
            Group& ball = build(*world, CellBox::at({}), shot);
            set_velocity(*world, ball, {{15, 0, 0}});
            step(*world, 20);
            EXPECT_EQ(count_blocks(target, CellBox::at({}).grown(9), "stone"), holes ? 48 : 49) << shot;
            EXPECT_LT(wear_of(ball.grid, {}), 0.15);
        }
    }
}

TEST(ImpactDamage, AFallingFloorBreaksTheOneBelow) {
    const auto world = make_world("flat");
    const CellBox floor{{0, 4, 0}, {11, 4, 11}};
    fill(*world, {{0, 0, 0}, {11, 3, 11}}, "stone");
    fill(*world, {{1, 0, 1}, {10, 3, 10}}, "air");
    fill(*world, floor, "oak_planks");
    build(*world, {{2, 16, 2}, {9, 16, 9}}, "stone");
    // Each stone has 240 kJ, of the 289 kJ that it takes to get through a plank, so only some of the 64 break.
    step(*world, 31);
    EXPECT_LT(count_blocks(world->terrain, floor, "oak_planks"), floor.count() - 8);
    EXPECT_GT(count_blocks(world->terrain, floor, "oak_planks"), floor.count() - 64);
}

TEST(ImpactDamage, ARamHolesAShipWhichFloods) {
    const auto world = make_world("ocean");
    const Group& ship = tub(*world, {{0, -3, 0}, {9, 1, 9}}, "oak_planks", true);
    refit(*world, ship, {{2, 1, 2}, {7, 1, 7}}, "stone");
    step(*world, 100);
    ASSERT_EQ(flooded(ship), 0.0);
    Group& ram = build(*world, {{-8, -1, 4}, {-2, -1, 4}}, "iron_block");
    set_velocity(*world, ram, {{14, 0, 0}});
    step(*world, 100);
    EXPECT_GT(flooded(ship), 1.0);
    EXPECT_EQ(ram.grid.block_count(), 7);
}

TEST(FallingBuilds, APartOfAtMost4096BlocksFallsWithWhatHangsOnIt) {
    for (const auto& [extra, rule, falls] : {std::tuple(0, 1, true), {1, 1, false}, {0, 0, false}}) {
        const auto world = make_world("flat");
        world->record.rules.set(rule::falling_builds, rule);
        fill(*world, CellBox::at({3, 0, 3}), "oak_planks");
        fill(*world, {{0, 1, 0}, {15, 16, 15}}, "bricks");
        fill(*world, CellBox::at({0, 17, 0}), "torch");
        if (extra > 0) fill(*world, CellBox::at({5, 17, 5}), "bricks");
        mine(*world, {3, 0, 3});
        ASSERT_EQ(world->groups.size(), falls ? 1U : 0U);
        EXPECT_TRUE(!falls || world->groups.begin()->second.grid.block_count() == 4097);
        EXPECT_EQ(count_blocks(world->terrain, {{0, 0, 0}, {15, 17, 15}}, "torch"), falls ? 0 : 1);
        EXPECT_TRUE(world->entities.empty());
    }
}

TEST(FallingBuilds, AToolsEditDropsNothingAndAFloatingIslandStaysWhenItIsMined) {
    const auto world = make_world("flat");
    fill(*world, {{0, 0, 0}, {0, 5, 0}}, "stone");
    fill(*world, CellBox::at({}), "air");
    fill(*world, {{10, 9, 0}, {19, 9, 0}}, "stone");
    mine(*world, {19, 9, 0});
    EXPECT_TRUE(world->groups.empty());
    mine(*world, {12, 9, 0});
    ASSERT_EQ(world->groups.size(), 1U);
    EXPECT_EQ(world->groups.begin()->second.grid.block_count(), 2);
}

TEST(FallingBuilds, TheSearchFindsWhatAFloodFromTheGroundLeavesOut) {
    const CellBox room{{0, 0, 0}, {13, 13, 13}};
    size_t found = 0;
    for (int seed = 0; seed < 40; ++seed) {
        const auto world = make_world("flat");
        ok(load_terrain(*world, room.grown(20)));
        Random random(seed);
        for (const Cell cell : room) world->terrain.set(cell, random.chance(0.14) ? block("stone") : CellValue());
        std::set<Cell> holes;
        const auto held = [&] {
            std::set<Cell> cells;
            std::vector<Cell> next;
            for (const Cell cell : CellBox{{-1, -1, -1}, {14, -1, 14}}) next.push_back(cell);
            while (!next.empty()) {
                const Cell from = next.back();
                next.pop_back();
                for (const Cell to : CellBox::at(from).grown(1).clipped(room)) {
                    const bool cut = std::ranges::any_of(
                        holes, [&](Cell hole) { return CellBox::between(from, to).contains(hole); });
                    if (!cut && world->terrain.block(to) != StateId::air && cells.insert(to).second) next.push_back(to);
                }
            }
            return cells;
        };
        std::set<Cell> lost = held();
        for (const Cell cell : room) world->terrain.set(cell, lost.contains(cell) ? block("stone") : CellValue());
        std::erase_if(lost, [&](Cell cell) { return random.chance(0.08) && holes.insert(cell).second; });
        for (const Cell hole : holes) world->terrain.set(hole, {});
        for (const Cell cell : held()) lost.erase(cell);

        std::set<Cell> loose;
        for (const Part& part : loosened(world->terrain, std::vector(holes.begin(), holes.end()), 1000)) {
            loose.insert(part.cells.begin(), part.cells.end());
        }
        ASSERT_EQ(loose, lost) << seed;
        found += lost.size();
    }
    EXPECT_GT(found, 500U);
}

TEST(Felling, EveryKindOfTreeComesDownOnceItsTrunkIsCutThrough) {
    for (const std::string_view kind : {"oak", "great_oak", "swamp_oak", "birch", "spruce", "pine", "giant_spruce",
                                        "dark_oak", "jungle", "giant_jungle", "palm", "acacia"}) {
        const auto world = make_world("flat");
        const std::set<Cell> cells = plant(*world, kind, {}, 5);
        for (const Cell cell : cells) {
            if (cell.y != 1 || !content()[world->terrain.block(cell)].type->has(behaviour::trunk)) continue;
            ASSERT_TRUE(world->groups.empty()) << kind;
            mine(*world, cell);
        }
        ASSERT_EQ(world->groups.size(), 1U) << kind;
        const Group& tree = world->groups.begin()->second;
        EXPECT_EQ(tree.record.kind, "tree");
        EXPECT_EQ(count_blocks(world->terrain, {{-16, 2, -16}, {16, 40, 16}}, "air"), 33 * 39 * 33) << kind;
        const double height = tree.center().xyz.y;
        const VolumeId id = tree.record.id;
        step(*world, 400);
        EXPECT_GT(tilt(world->groups.at(id)), 45.0) << kind;
        EXPECT_LT(tilt(world->groups.at(id)), 125.0) << kind;
        EXPECT_GT(world->groups.at(id).center().xyz.y, 0.0) << kind << " sank into the ground";
        EXPECT_LT(world->groups.at(id).center().xyz.y, 0.6 * height) << kind;
        EXPECT_TRUE(world->groups.at(id).record.asleep) << kind;
    }
}

TEST(Felling, OnlyTheCutTreeFallsThoughCrownsAndBranchesTouch) {
    const auto world = make_world("flat");
    plant(*world, "birch", {}, 1);
    plant(*world, "spruce", {4, 0, 0}, 2);
    fill(*world, {{1, 4, 0}, {3, 4, 0}}, "spruce_log[axis=x]");
    const CellBox grove{{-9, 0, -9}, {12, 20, 9}};
    const i64 spruce_logs = count_blocks(world->terrain, {{3, 0, 0}, {4, 20, 0}}, "spruce_log");
    const i64 far_needles = count_blocks(world->terrain, {{4, 0, -9}, {12, 20, 9}}, "spruce_leaves");
    mine(*world, {0, 0, 0});
    ASSERT_EQ(world->groups.size(), 1U);
    EXPECT_EQ(count_blocks(world->terrain, grove, "birch_log"), 0);
    EXPECT_EQ(count_blocks(world->terrain, {{3, 0, 0}, {4, 20, 0}}, "spruce_log"), spruce_logs);
    EXPECT_EQ(count_blocks(world->terrain, {{4, 0, -9}, {12, 20, 9}}, "spruce_leaves"), far_needles);
}

TEST(Felling, ATreeThatAHouseHoldsUpStays) {
    const auto world = make_world("flat");
    plant(*world, "birch", {}, 1);
    fill(*world, {{1, 0, 0}, {1, 2, 0}}, "bricks");
    mine(*world, {0, 0, 0});
    EXPECT_TRUE(world->groups.empty());
}

}  // namespace unmoor::test
