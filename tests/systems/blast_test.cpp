#include "support/hulls.hpp"
#include "support/trials.hpp"
#include "systems/blasts/explosion.hpp"
#include "systems/blasts/rays.hpp"
#include "systems/fire/burning.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/cut_off.hpp"
#include "world/groups.hpp"
#include "world/streaming.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

/// Without gravity, so that only the blast moves anything.
std::unique_ptr<World> testing_ground(const RunOptions& options = {}) {
    auto world = make_world("void", options);
    world->record.rules.set(rule::gravity, 0);
    world->record.rules.set(rule::falling_builds, 0);
    return world;
}

void clear_groups(World& world) {
    while (!world.groups.empty()) remove_group(world, world.groups.begin()->first);
}

/// Of TNT, at that distance in full sight.
double tnt_damage(double distance) {
    const double i = 1.0 - distance / 8.0;
    return 28.0 * (i * i + i) + 1.0;
}

constexpr WorldPos ground_zero(0.5, 0.5, 0.5);

}  // namespace

TEST(Blasts, RaysReachAsFarAsTheirStrengthAndResistanceAllow) {
    const auto world = testing_ground();
    ok(load_terrain(*world, CellBox::at({}).grown(40)));
    Random random(1);
    // In the open, from 4 × 0.7 ÷ 0.75 to 4 × 1.3 ÷ 0.75 metres.
    const std::vector<Cell> open = cells_reached(*world, {ground_zero, 4.0}, random);
    for (const Cell cell : CellBox::at({}).grown(9)) {
        const double distance = glm::length(Vec3(cell - Cell{}));
        const bool reached = std::ranges::binary_search(open, cell);
        EXPECT_TRUE(reached ? distance < 6.94 + 0.87 : distance > 3.5) << distance;
    }
    // Each ray has a cell of its own this far out.
    const std::vector<Cell> far = cells_reached(*world, {ground_zero, 23.0}, random);
    EXPECT_NEAR(
        static_cast<double>(std::ranges::count_if(
            far, [](Cell cell) { return std::max({std::abs(cell.x), std::abs(cell.y), std::abs(cell.z)}) == 12; })),
        1352 * 1.5, 1352 * 0.5);

    // A step in stone costs 1.89 and 0.225, so no ray gets through a block of it; one in dirt costs 0.24 and 0.225.
    for (const auto& [name, deepest] : {std::pair("obsidian", 0), std::pair("stone", 1), std::pair("dirt", 3)}) {
        fill(*world, {{1, -8, -8}, {8, 8, 8}}, name);
        EXPECT_EQ(std::ranges::max(cells_reached(*world, {ground_zero, 4.0}, random), {}, &Cell::x).x, deepest) << name;
    }
}

TEST(Blasts, OneBlockInEightFliesAndOneInRadiusOfTheRestDrops) {
    for (const bool aboard : {false, true}) {
        const auto world = testing_ground();
        i64 broken = 0;
        i64 flown = 0;
        for (int trial = 0; trial < 25; ++trial) {
            ++world->record.tick;
            const CellBox heap = CellBox::at({}).grown(2);
            fill(*world, heap, "white_wool");
            if (aboard) set_loose(*world, heap);
            ok(explode(*world, {ground_zero, 4.0}));
            i64 left = count_blocks(world->terrain, heap, "white_wool");
            for (const auto& [id, group] : world->groups) {
                (group.record.debris && group.record.parent == VolumeId::world ? flown : left) +=
                    group.grid.block_count();
            }
            broken += heap.count() - left;
            clear_groups(*world);
        }
        EXPECT_GT(broken, 2000);
        EXPECT_TRUE(has_chance(flown, broken, 1.0 / 8));
        EXPECT_TRUE(has_chance(count_items(*world), broken - flown, 1.0 / 4));
    }
}

TEST(Blasts, NoItemInAChestIsLostOrDoubled) {
    const auto world = testing_ground();
    const ItemId diamond = content().find_item("diamond").value_or(ItemId());
    for (const Cell cell : CellBox{{-1, 0, -1}, {1, 2, 1}}) {
        fill(*world, CellBox::at(cell), "barrel");
        Site(*world, VolumeId::world, cell).store({.slots = {{diamond, 5}}});
    }
    ok(explode(*world, {{0.5, 1.5, 0.5}, 12.0}));
    int diamonds = 0;
    for (const auto& [id, entity] : world->entities) {
        diamonds += entity.record.stack.item == diamond ? entity.record.stack.count : 0;
    }
    for (const auto& [id, group] : world->groups) diamonds += group.grid.data({})->slots.at(0).count;
    EXPECT_FALSE(world->groups.empty());
    EXPECT_EQ(diamonds, 27 * 5);
}

TEST(Blasts, ItPushesEachBlockOfAGroupAndSoSpinsIt) {
    GroupKind aloof("aloof");
    aloof.explosions_affect = false;
    const auto world = testing_ground({.kinds = {aloof}});
    const Group& cube = build(*world, CellBox::at({2, 0, 0}), "obsidian");
    const Group& beyond = build(*world, CellBox::at({0, 8, 0}), "obsidian");
    const Group& beam = build(*world, {{0, 0, 4}, {19, 0, 4}}, "obsidian");
    fill(*world, CellBox::at({-2, 0, 0}), "glass");
    const Group& ignored = world->groups.at(ok(assemble(*world, CellBox::at({-2, 0, 0}), {.kind = "aloof"})));
    ok(explode(*world, {ground_zero, 4.0}));
    EXPECT_TRUE(near(cube.record.velocity.linear, {6 * 0.75, 0, 0}, 1e-6));
    EXPECT_EQ(beyond.record.velocity.linear, Vec3(0.0));
    EXPECT_EQ(ignored.record.velocity.linear, Vec3(0.0));

    Vec3 sum(0.0);
    double twist = 0.0;
    for (int x = 0; x < 7; ++x) {
        const Vec3 push = glm::normalize(Vec3(x, 0, 4)) * 6.0 * (1.0 - std::hypot(x, 4) / 8.0);
        sum += push;
        twist -= (x - 9.5) * push.z;
    }
    EXPECT_TRUE(near(beam.record.velocity.linear, sum / 20.0, 1e-6));
    EXPECT_TRUE(near(beam.record.velocity.spin, {0, twist / (20 * (400.0 + 1.0) / 12), 0}, 1e-4));
}

TEST(Blasts, AGroupsBlockBreaksByTheExcessOverItsThresholdOrElseWears) {
    const auto world = testing_ground();
    // Stone's threshold is 4 + 3 × 6.
    for (const int distance : {1, 2, 3, 5}) {
        int broken = 0;
        for (int trial = 0; trial < 300; ++trial) {
            const VolumeId id = hover(*world, CellBox::at({distance, 0, 0}), "stone").record.id;
            ok(explode(*world, {ground_zero, 4.0}));
            const Group* left = world->find_group(id);
            broken += left ? 0 : 1;
            ASSERT_NEAR(left ? wear_of(left->grid, {}) : 0.0, left ? tnt_damage(distance) / 44.0 : 0.0, 1e-6);
            clear_groups(*world);
            while (!world->entities.empty()) remove_entity(*world, world->entities.begin()->first);
        }
        EXPECT_TRUE(has_chance(broken, 300, std::clamp(tnt_damage(distance) / 22.0 - 1.0, 0.0, 1.0))) << distance;
    }
    // 15.4 ÷ 44 each time.
    const VolumeId wall = hover(*world, CellBox::at({5, 0, 0}), "stone").record.id;
    for (int blast = 0; blast < 3; ++blast) {
        EXPECT_TRUE(world->find_group(wall));
        ok(explode(*world, {ground_zero, 4.0}));
    }
    EXPECT_FALSE(world->find_group(wall));
}

TEST(Blasts, AGroupShieldsBlocksAndTheLivingBehindIt) {
    const auto world = testing_ground();
    const EntityKind kind = content().find_entity_kind("night_walker").value_or(EntityKind());
    hover(*world, {{2, -6, -6}, {2, 6, 6}}, "obsidian");
    hover(*world, {{-2, -6, -6}, {-2, 6, 0}}, "obsidian");
    fill(*world, CellBox::at({3, 0, 0}), "glass");
    fill(*world, CellBox::at({0, 3, 0}), "glass");
    const auto victim = [&](WorldPos feet) -> const ActorRecord& {
        return spawn_entity(*world, kind, {VolumeId::world, GridPos(feet.xyz)}).record;
    };
    const ActorRecord& hidden = victim({5.5, 0.5, 1});
    const ActorRecord& half_hidden = victim({-4.5, 0.5, 1});
    const ActorRecord& open = victim({0.5, 0.5, 6});
    const ActorRecord& away = victim({0.5, 0.5, 9.1});
    ok(explode(*world, {{0.5, 0.5, 1}, 4.0}));
    EXPECT_EQ(world->terrain.value({3, 0, 0}), block("glass"));
    EXPECT_EQ(world->terrain.value({0, 3, 0}), CellValue());
    EXPECT_NEAR(20.0 - open.health.points, tnt_damage(5.0), 1e-9);
    EXPECT_GT(open.velocity.z, 6.0);
    EXPECT_EQ(hidden.health.points, 19.0);
    EXPECT_EQ(hidden.velocity, Vec3(0.0));
    EXPECT_NEAR(20.0 - half_hidden.health.points, 28.0 * (0.1875 * 0.1875 + 0.1875) + 1.0, 2.5);
    EXPECT_EQ(away.health.points, 20.0);
}

TEST(Blasts, AFieryOneLightsAThirdOfWhatIsLeftWithinItsRadius) {
    GroupKind tough("tough");
    tough.blast_breaks = [](const BlockState& /*block*/, double /*damage*/) { return 0.0; };
    const auto world = testing_ground({.kinds = {tough}});
    int lit = 0;
    for (int trial = 0; trial < 600; ++trial) {
        fill(*world, {{4, 0, 0}, {6, 0, 0}}, "oak_log");
        const Group& logs = world->groups.at(ok(assemble(*world, {{4, 0, 0}, {6, 0, 0}}, {.kind = "tough"})));
        ok(explode(*world, {ground_zero, 4.5, trial % 2 == 0}));
        lit += static_cast<int>(logs.grid.flames.size());
        ASSERT_TRUE(logs.grid.flames.empty() || (trial % 2 == 0 && logs.grid.flames.contains({-1, 0, 0})));
        clear_groups(*world);
    }
    EXPECT_TRUE(has_chance(lit, 300, 1.0 / 3));

    fill(*world, {{-9, -1, -9}, {9, -1, 9}}, "obsidian");
    ok(explode(*world, {ground_zero, 4.0, true}));
    EXPECT_GT(world->terrain.flames_in(CellBox::at({}).grown(9)).size(), 15U);
}

TEST(Blasts, TntGoesOffAfter80TicksAndLightsMoreWithShortFuses) {
    const auto world = make_world("flat");
    fill(*world, {{0, -1, 0}, {4, -1, 0}}, "obsidian");
    fill(*world, CellBox::at({0, 0, 0}), "tnt");
    fill(*world, CellBox::at({3, 0, 0}), "tnt");
    const auto fuses = [&] {
        std::vector<int> left;
        for (const auto& [id, entity] : world->entities) {
            if (entity.record.kind == EntityKind::tnt) left.push_back(entity.record.wait);
        }
        return left;
    };
    ASSERT_TRUE(ignite({*world, VolumeId::world, {}}));
    step(*world, 79);
    EXPECT_EQ(world->terrain.value({3, 0, 0}), block("tnt"));
    step(*world, 1);
    EXPECT_EQ(world->terrain.value({3, 0, 0}), CellValue());
    ASSERT_EQ(fuses().size(), 1U);
    EXPECT_TRUE(fuses()[0] >= 10 && fuses()[0] <= 30);
    step(*world, 30);
    EXPECT_TRUE(fuses().empty());
}

TEST(Blasts, ABadRadiusIsRefusedAndOneBeyondTheWorldDoesNothing) {
    const auto world = make_world("flat");
    for (const double radius : {0.0, -1.0, 65.0, std::nan("")}) {
        EXPECT_TRUE(fails_with(explode(*world, {ground_zero, radius}), "radius"));
    }
    for (const WorldPos place : {WorldPos(0, 5000, 0), WorldPos(9e7, 0, 0)}) ok(explode(*world, {place, 4.0, true}));
    EXPECT_TRUE(world->groups.empty());
    ok(explode(*world, {{30'000'000.5, -255.5, 0}, 9.0, true}));
    EXPECT_EQ(world->terrain.value({30'000'000, -256, 0}), CellValue());
}

}  // namespace unmoor::test
