#include "game/systems.hpp"
#include "support/hulls.hpp"
#include "systems/blueprints/blueprint.hpp"
#include "systems/blueprints/launch.hpp"
#include "systems/blueprints/layer.hpp"
#include "systems/hulls/immersion.hpp"
#include "systems/hulls/trim.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/moments.hpp"
#include "world/streaming.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

double keel_of(const Group& group) {
    return group.grid.world_bounds().min.xyz.y;
}

/// From the righting moment at a small heel, by brute force: 1,000 points in each block.
double metacentric_height(const Group& ship, double waterline, Vec3 axis) {
    constexpr double heel = 0.08;
    const Quat turn = glm::angleAxis(heel, axis);
    const double sinkage = waterline - ship.mass.center.xyz.y;
    Moments wet;
    ship.grid.for_each_block([&](Cell cell, StateId /*state*/) {
        for (const Cell part : CellBox{{0, 0, 0}, {9, 9, 9}}) {
            const Vec3 arm = turn * (corner_of(cell) + center_of(part).xyz / 10.0 - ship.mass.center);
            if (arm.y < sinkage) wet.add_point(1.0, arm);
        }
    });
    return -glm::dot(glm::cross(wet.center(), Vec3(0, 1, 0)), axis) / std::sin(heel);
}

Group& lopsided_iron_ship(World& world) {
    fill(world, {{0, 0, 0}, {14, 2, 4}}, "iron_block");
    fill(world, {{1, 3, 0}, {3, 12, 1}}, "iron_block");
    return world.groups.at(ok(assemble(world, {{0, 0, 0}, {14, 12, 4}}, {.trim = true})));
}

}  // namespace

TEST(Floating, ARaftDrawsItsDensityAndThenSleeps) {
    const std::map<std::string, double> draughts{
        {"white_wool", 0.15}, {"oak_planks", 0.6}, {"oak_log", 0.7}, {"oak_slab", 0.3}, {"white_carpet", 0.15 / 16}};
    for (const auto& [name, draught] : draughts) {
        const auto world = make_world("ocean");
        const Group& raft = build(*world, {{-3, 1, -3}, {2, 1, 2}}, name);
        step(*world, 400);
        EXPECT_NEAR(keel_of(raft), sea_surface - draught, 0.01) << name;
        EXPECT_LT(tilt(raft), 0.2) << name;
        EXPECT_TRUE(raft.record.asleep) << name;
    }
}

TEST(Floating, ALargeGroupDisplacesWhatLiesUnderTheSurfaceAtAnyTilt) {
    // The tower is taller than the sea's chart can tell at one look, and the last two lie beside a pier.
    for (const int run : {0, 1, 2, 3, 4, 5}) {
        const auto world = make_world("ocean");
        const CellBox box{{0, 0, 0}, run % 2 == 0 ? Cell{19, 11, 12} : Cell{4, 89, 4}};
        ok(load_terrain(*world, {{-64, -32, -64}, {63, 95, 63}}));
        if (run >= 4) fill(*world, {{-1, -9, -2}, {-1, 2, -2}}, "stone");
        Grid grid(content());
        grid.fill(box, block("oak_planks"));
        const Pose pose{WorldPos(0.3, -5.4, 0.2), glm::angleAxis(run < 2 ? 0.0 : 0.2, glm::normalize(Vec3(1, 0, -1)))};
        Group& group = world->groups.at(ok(add_group(*world, std::move(grid), {.pose = pose})));
        Moments under;
        for (const Cell part : CellBox{{}, Cell{} + box.size() * Int3(2, 40, 2) - Int3(1)}) {
            const Vec3 point = center_of(part).xyz / Vec3(2, 40, 2);
            if (pose.to_world(GridPos(point)).xyz.y < sea_surface) under.add_point(1000.0 / 160, point);
        }
        const Moments displaced = immerse(*world, group, {}).displaced;
        EXPECT_NEAR(displaced.total / under.total, 1.0, 0.005) << run;
        EXPECT_TRUE(near(displaced.center(), under.center(), 0.05)) << run;
    }
}

TEST(Floating, StoneSinksInWaterAndFloatsOnLava) {
    const auto world = make_world("ocean");
    ok(fill_cells(*world, VolumeId::world, {{20, -8, -10}, {40, -1, 10}},
                  {StateId::air, content().full_fluid("lava_source")}));
    const Group& sinker = build(*world, {{0, 0, 0}, {3, 0, 3}}, "stone");
    const Group& floater = build(*world, {{28, 0, 0}, {31, 0, 3}}, "stone");
    step(*world, 600);
    EXPECT_NEAR(keel_of(sinker), -32, 0.05);
    EXPECT_NEAR(keel_of(floater), sea_surface - 2400.0 / 3100.0, 0.01);
}

TEST(Floating, ARaftRightsItselfAndDragStopsIt) {
    const auto world = make_world("ocean");
    Grid grid(content());
    grid.fill({{-3, 0, -3}, {2, 0, 2}}, block("oak_planks"));
    const Pose heeled{WorldPos(0, -0.7, 0), glm::angleAxis(0.6, Vec3(1, 0, 0))};
    Group& raft = world->groups.at(ok(add_group(*world, grid, {.pose = heeled})));
    step(*world, 300);
    EXPECT_LT(tilt(raft), 0.5);

    const WorldPos start = raft.center();
    set_velocity(*world, raft, {{3.5, 0, 0}});
    step(*world, 1200);
    // Its 21.6 t have a blunt 3.6 m², and 50.4 m² are wet. It slows by k v² + c.
    constexpr double k = 500 * (0.8 * 3.6 + 0.005 * 50.4) / 21'600;
    constexpr double c = 15 * 50.4 / 21'600;
    EXPECT_NEAR((raft.center() - start).x, std::log(1 + k * 3.5 * 3.5 / c) / (2 * k), 0.6);
    EXPECT_TRUE(raft.record.asleep);
}

TEST(Trimming, ALopsidedIronShipFloatsLevelDryAndStiff) {
    const auto world = make_world("ocean");
    Group& ship = lopsided_iron_ship(*world);
    step(*world, 600);
    EXPECT_LT(tilt(ship), 0.5);
    const double draught = sea_surface - ship.record.pose.to_world(GridPos(7.5, 0, 2.5)).xyz.y;
    EXPECT_GT(draught, 0.5);
    EXPECT_LT(draught, 2.5) << "the deck is at 3";
    EXPECT_NEAR(ship.mass.mass, 15 * 5 * draught * 1000, 1000);
    EXPECT_GE(metacentric_height(ship, draught, {1, 0, 0}), 0.5);
    EXPECT_GE(metacentric_height(ship, draught, {0, 0, 1}), 0.5);

    set_velocity(*world, ship, {{}, {2.5, 0, 0}});
    step(*world, 600);
    EXPECT_LT(tilt(ship), 0.5);
}

TEST(Trimming, StaysFixedSoThatCargoWeighsTheShipDown) {
    const auto world = make_world("ocean");
    const Group& ship = lopsided_iron_ship(*world);
    step(*world, 600);
    const double empty = ship.center().xyz.y;
    build(*world, CellBox::at({7, 3, 2}), "iron_block");
    step(*world, 600);
    EXPECT_NEAR(empty - ship.center().xyz.y, 7800.0 / (15 * 5 * 1000), 0.008);
}

TEST(Floating, ASleepingHullThatIsTouchedDoesNotDrop) {
    const auto world = make_world("ocean");
    const Group& raft = build(*world, {{0, 0, 0}, {19, 0, 19}}, "oak_planks");
    step(*world, 300);
    ASSERT_TRUE(raft.record.asleep);
    const double level = raft.center().xyz.y;
    build(*world, CellBox::at({10, 1, 10}), "white_carpet");
    bool woke = false;
    for (int tick = 0; tick < 40; ++tick) {
        step(*world, 1);
        woke |= !world->moved.empty() && world->moved[0] == raft.record.id;
        ASSERT_NEAR(raft.center().xyz.y, level, 0.003);
    }
    EXPECT_TRUE(woke);
}

TEST(Trimming, ASoundRaftGetsNoBallast) {
    Grid grid(content());
    grid.fill({{0, 0, 0}, {7, 0, 7}}, block("oak_planks"));
    EXPECT_EQ(plan_trim(grid).trim.ballast_mass, 0.0);
    EXPECT_NEAR(plan_trim(grid).trim.density_scale, 1.0, 1e-9);
}

TEST(Launching, RealBuildsLieLevelWithThePlayerOnADryDeck) {
    SKIP_WITHOUT_SHARED();
    for (const char* file : {"small_ship.nbt", "battleship_v3.schem", "house_small_v2.schem", "house.nbt",
                             "island_old.nbt", "castle_tower.nbt", "sailing_ship_v4.mts", "spaceship.schematic"}) {
        SCOPED_TRACE(file);
        const auto world = make_world("terrain");
        const Grid grid =
            ok(grid_of(ok(read_blueprint(shared("builds") / file, content(), base_registry())), content()));
        Group& ship = world->groups.at(ok(launch(*world, ok(plan_launch(grid, *world->generator)), "sailor")));
        const WorldPos launched = ship.center();
        step(*world, 60);
        EXPECT_LT(tilt(ship), 0.1);
        EXPECT_TRUE(near(ship.center().xyz, launched.xyz, 0.02));

        const Actor& sailor = world->players.at("sailor");
        EXPECT_GT(position_of(*world, sailor).xyz.y, sea_surface);
        EXPECT_TRUE(is_solid_at(ship.grid, sailor.record.footing.feet - Vec3(0, 0.01, 0)));

        set_velocity(*world, ship, {{}, ship.record.pose.rotation * Vec3(0.4, 0, 0)});
        step(*world, 700);
        EXPECT_LT(tilt(ship), 1.0) << "it rights itself";
    }
}

}  // namespace unmoor::test
