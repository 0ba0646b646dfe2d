#include "physics/scenes.hpp"
#include "script/stage.hpp"
#include "store/world_file.hpp"
#include "systems/creatures/spawning.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/islands.hpp"
#include "world/joints.hpp"
#include "world/saving.hpp"

namespace unmoor::test {
namespace {

std::unique_ptr<World> weightless() {
    auto world = unbreakable("void");
    world->record.rules.set(rule::gravity, 0);
    return world;
}

}  // namespace

TEST(Tunnelling, TheTipOfASpinningRodStopsAtAPost) {
    for (int run = 0; run < 24; ++run) {
        const auto world = weightless();
        const int x = run % 2 == 0 ? 0 : 29'999'000;
        const CellBox post{{x, -3, -10}, {x, 3, -9}};
        fill(*world, post, run % 3 == 0 ? "glass_pane" : "stone");
        if (run % 4 < 2) drive(*world, world->groups.at(ok(assemble(*world, post, {}))), Velocity());
        const double spin = 3.0 + run / 3.0;
        const Group& rod = spawn(
            *world, {{-10, 0, 0}, {9, 0, 0}}, "oak_log",
            {.pose = {WorldPos(x, 0, 0), glm::angleAxis(run * 0.04, Vec3(0, 1, 0))}, .velocity = {{}, {0, spin, 0}}});
        const std::vector<physics::Impact> impacts = impacts_of(*world, static_cast<int>(std::ceil(2.0 / spin * 20)));
        ASSERT_FALSE(impacts.empty()) << run;
        EXPECT_GT(impacts[0].normal.x, 0.7) << run;
        // Struck dead at its tip, a rod keeps a quarter of its spin.
        EXPECT_LT(rod.record.velocity.spin.y, spin * 0.45) << run;
    }
}

TEST(Tunnelling, AThinPlateStopsAtAThinWallAtAnySpeed) {
    for (int run = 0; run < 40; ++run) {
        const auto world = weightless();
        const CellBox wall{{-4, 0, -4}, {4, 0, 4}};
        fill(*world, wall, "iron_trapdoor");
        if (run % 2 == 1) drive(*world, world->groups.at(ok(assemble(*world, wall, {}))), Velocity());
        const double speed = 4.0 * std::pow(30.0, run / 39.0);
        const Group& plate =
            spawn(*world, {{0, 0, 0}, {1, 0, 1}}, "oak_trapdoor",
                  {.pose = {WorldPos(0, 2 + run * 0.013, 0)}, .velocity = {{0, -speed, 0}, {run % 3, 0, 0}}});
        step(*world, 14);
        EXPECT_GT(plate.center().xyz.y, 0.15) << speed;
    }
}

TEST(Tunnelling, ATumblingRodStaysInsideARoom) {
    for (int run = 0; run < 20; ++run) {
        Random random(run);
        const auto any = [&] { return glm::normalize(Vec3{random.unit(), random.unit(), random.unit()} - 0.5); };
        const auto world = weightless();
        const CellBox room{{0, 0, 0}, {19, 19, 19}};
        fill(*world, room.grown(1), "stone");
        fill(*world, room, "air");
        const int length = 1 + run % 8;
        const Group& rod = spawn(*world, {{0, 0, 0}, {length - 1, 0, 0}}, run % 3 == 0 ? "oak_slab" : "oak_log",
                                 {.pose = {WorldPos(7, 10, 10)}, .velocity = {any() * 120.0, any() * 45.0}});
        for (int tick = 0; tick < 30; ++tick) {
            step(*world, 1);
            for (const int end : {0, length - 1}) {
                const WorldPos at = rod.record.pose.to_world(GridPos(end + 0.5, 0.25, 0.5));
                ASSERT_LT(in_world(bounds_of(room)).distance_to(at), 0.5) << run << " " << tick;
            }
        }
    }
}

TEST(Tunnelling, TwoGroupsThatMeetHeadOnNeverPass) {
    for (int run = 0; run < 24; ++run) {
        const auto world = weightless();
        const double speed = run % 2 == 0 ? 120.0 : 45.0;
        const Group& left = spawn(*world, one, "stone", {.velocity = {{speed, 0, 0}}});
        const Group& right =
            spawn(*world, one, "stone", {.pose = {WorldPos(30 + run * 0.27, 0, 0)}, .velocity = {{-speed, 0, 0}}});
        step(*world, 12);
        EXPECT_LT(left.center().xyz.x, right.center().xyz.x) << run;
    }
}

TEST(Tunnelling, ADrivenWallSweepsUpASleeper) {
    for (int run = 0; run < 12; ++run) {
        const auto world = unbreakable("flat");
        const Group& crate = build(*world, CellBox::at({30, 0, 0}), "oak_planks");
        step(*world, 60);
        ASSERT_TRUE(crate.record.asleep);
        Group& wall = spawn(*world, {{0, 0, -4}, {0, 8, 4}}, "stone", {.pose = {WorldPos(run * 0.23, 0.05, 0)}});
        drive(*world, wall, Velocity{{45.0 + 5 * run, 0, 0}});
        step(*world, 16);
        EXPECT_GT(crate.center().xyz.x, wall.center().xyz.x) << run;
    }
}

TEST(Tunnelling, WhatIsStruckDoesNotFlyThroughTheWallBehindIt) {
    for (int run = 0; run < 12; ++run) {
        const auto world = weightless();
        fill(*world, {{23, -9, -9}, {23, 9, 9}}, "stone");
        const Group& target = spawn(*world, one, "stone", {.pose = {WorldPos(20, 0, 0)}});
        step(*world, 60);
        spawn(*world, one, "stone", {.pose = {WorldPos(run * 0.5, 0, 0)}, .velocity = {{120, 0, 0}}});
        step(*world, 10);
        EXPECT_LT(target.center().xyz.x, 23.0) << run;
    }
}

TEST(ExactFit, APlugDropsDownAShaftOfItsOwnShape) {
    for (const char* what : {"stone", "oak_stairs", "stone_slab"}) {
        for (const int x : {14, 29'999'000}) {
            const auto world = make_world("void");
            fill(*world, {{x - 2, -30, 12}, {x + 5, 5, 19}}, "stone");
            fill(*world, {{x, -30, 14}, {x + 2, 5, 17}}, "air");
            const Group& plug = build(*world, {{x, 2, 14}, {x + 2, 4, 17}}, what);
            const double start = plug.center().xyz.y;
            step(*world, 40);
            EXPECT_NEAR(start - plug.center().xyz.y, 18.98, 0.4) << what << " " << x;
        }
    }
}

TEST(ExactFit, APieceCutFromTheMiddleOfAGroupDropsOutOfIt) {
    for (const double turn : {0.0, 0.7}) {
        const auto world = make_world("void");
        const Pose pose{WorldPos(29'999'000, 0, 0), glm::angleAxis(turn, Vec3(0, 1, 0))};
        Grid grid(content());
        grid.fill({{0, 0, 0}, {11, 11, 11}}, block("stone"));
        const CellBox core{{6, 0, 6}, {9, 11, 8}};
        grid.fill(core, {});
        drive(*world, world->groups.at(ok(add_group(*world, std::move(grid), {.pose = pose}))), Velocity());
        const Group& piece = spawn(*world, core, "stone", {.pose = pose});
        step(*world, 40);
        EXPECT_NEAR(piece.center().xyz.y, 6.0 - 18.98, 0.4) << turn;
    }
}

TEST(ExactFit, ADrawerSlidesOutOfItsSlot) {
    const auto world = make_world("void");
    fill(*world, {{0, -1, -1}, {40, 2, 3}}, "stone");
    fill(*world, {{1, 0, 0}, {40, 1, 2}}, "air");
    Group& drawer = build(*world, {{1, 0, 0}, {10, 1, 2}}, "oak_planks");
    step(*world, 20);
    EXPECT_NEAR(slide(*world, drawer, {11, 0, 0}, 50).distance, stopping_distance(11, 0.6), 0.4);
}

TEST(UnloadedGround, ABodyAtSixtyMetresASecondWaitsForAHillAndNeverEntersIt) {
    WorldVolume ground(content());
    const auto load = [&](int from, int to) {
        for (const SectionPos pos : SectionBox{{from, -1, -1}, {to, 1, 1}}) {
            ground.insert(pos, std::make_shared<Section>());
        }
    };
    load(-1, 1);
    Grid grid(content());
    grid.set({}, block("stone"));
    grid.place({WorldPos(0, 16, 16)});
    physics::Space space(ground, 1);
    const physics::BodyId id = space.add({.grid = &grid,
                                          .mass = {2400, GridPos(0.5, 0.5, 0.5), Mat3(400)},
                                          .velocity = {{60, 0, 0}},
                                          .settings = {.linear_damping = 0.0F, .gravity_factor = 0.0F}});
    for (int tick = 0; tick < 100; ++tick) space.step();
    EXPECT_TRUE(space.state(id).waiting);
    EXPECT_GT(space.state(id).pose.origin.xyz.x, 50.0);
    EXPECT_LT(space.state(id).pose.origin.xyz.x, 63.0);
    EXPECT_EQ(space.state(id).velocity.linear, Vec3(60, 0, 0));

    load(2, 2);
    ground.fill({{64, 0, 0}, {95, 31, 31}}, block("stone"));
    space.ground_arrived();
    for (int tick = 0; tick < 10; ++tick) EXPECT_LT(space.step().at(0).pose.origin.xyz.x, 63.2);
    EXPECT_NEAR(space.state(id).velocity.linear.x, -6.0, 0.1);
}

TEST(UnloadedGround, ASavedCrateThatLoadsBeforeItsGroundStaysOnIt) {
    const Scratch folder;
    auto world = ok(open_world_folder(folder / "w", shared_content(), {"flat", 1}, {}));
    const VolumeId id = build(*world, CellBox::at({900, 0, 900}), "oak_planks").record.id;
    step(*world, 5);
    ok(save_now(*world));
    world.reset();
    world = ok(open_world_folder(folder / "w", shared_content(), {}, {.lockstep = false, .unload = true}));
    const Group& crate = world->groups.at(id);
    ASSERT_FALSE(world->terrain.loaded(CellBox::at({900, -1, 900})));
    ASSERT_FALSE(crate.record.asleep);
    while (!crate.record.asleep) {
        step(*world, 1);
        ASSERT_TRUE(near(crate.center().xyz, {900.5, 0.5, 900.5}, 0.025));
    }
}

TEST(UnloadedGround, ABodyParkedAcrossFourSectionsStaysPutOverTwentyVisits) {
    const Scratch folder;
    Stage stage(ok(open_world_folder(folder / "w", shared_content(), {"flat", 1}, {.unload = true})));
    World& world = stage.world();
    world.record.rules.set(rule::mob_spawning, 0);
    ok(stage.join("ann", {WorldPos(10, 0, 10)}));
    const auto wait = [&](int ticks) {
        for (; ticks > 0; --ticks) ok(stage.step());
    };
    const Pose dropped{WorldPos(0, 0.3, 0), glm::angleAxis(0.4, Vec3(0, 1, 0))};
    const VolumeId id = spawn(world, {{-3, 0, -2}, {2, 1, 1}}, "oak_planks", {.pose = dropped}).record.id;
    wait(80);
    const Pose parked = world.pose_of(id);
    for (int visit = 0; visit < 20; ++visit) {
        place_actor(world, world.players.at("ann"), {VolumeId::world, GridPos(2000, 0, 0)});
        wait(1);
        ok(save_now(world));
        wait(100);
        ASSERT_FALSE(world.terrain.loaded(CellBox::at({0, -1, 0}))) << visit;
        place_actor(world, world.players.at("ann"), {VolumeId::world, GridPos(10, 0, 10)});
        if (visit % 2 == 1) set_velocity(world, *ok(load_group(world, id)), {});
        wait(50);
        ASSERT_TRUE(world.groups.contains(id)) << visit;
        for (const GridPos corner : {GridPos(-3, 0, -2), GridPos(3, 2, 2)}) {
            ASSERT_LT(glm::length(world.pose_of(id).to_world(corner) - parked.to_world(corner)), 0.01) << visit;
        }
    }
}

TEST(Regions, ADropASlideAndAnEditAreTheSameAnywhere) {
    const auto path_at = [](Cell base) {
        const auto world = unbreakable("flat");
        const WorldPos origin = in_world(corner_of(base));
        fill(*world, {base + Int3(12, 0, -4), base + Int3(13, 0, 8)}, "stone_slab");
        Group& beam = spawn(*world, {{0, 0, 0}, {6, 0, 1}}, "oak_planks",
                            {.pose = {origin + Vec3(0, 4, 0), glm::angleAxis(0.25, Vec3(0, 0, 1))}});
        const VolumeId id = beam.record.id;
        std::vector<Vec3> path;
        for (int tick = 0; tick < 160; ++tick) {
            if (tick == 50) set_velocity(*world, beam, {{9, 0, 1}});
            if (tick == 100) ok(fill_cells(*world, id, {{4, 0, 0}, {4, 0, 1}}, {}));
            if (tick == 110) fill(*world, {base + Int3(0, -2, -8), base + Int3(20, -1, 12)}, "air");
            step(*world, 1);
            for (const auto& [each, group] : world->groups) path.push_back(group.record.pose.origin - origin);
        }
        EXPECT_EQ(world->groups.size(), 2U);
        return path;
    };
    // The beam lands on a seam between tiles of the ground, so each place lies alike among those.
    const std::vector<Vec3> home = path_at({});
    for (const Cell base : {Cell{10'000'000, 0, -10'000'000}, Cell{29'999'008, 0, -29'999'008}}) {
        const std::vector<Vec3> away = path_at(base);
        ASSERT_EQ(away.size(), home.size());
        // On the lattice of the regions' origins, the solver is given the very same numbers.
        const double tolerance = base.x % 64 == 0 ? 1e-6 : 0.05;
        for (size_t i = 0; i < home.size(); ++i) ASSERT_TRUE(near(away[i], home[i], tolerance)) << base.x << " " << i;
    }
}

TEST(Regions, ARowOfBodiesThatGoesOnForKilometresIsOneAndLiesStill) {
    const auto world = make_world("flat");
    for (int x = 0; x < 4000; x += 2) spawn(*world, one, "stone", {.pose = {WorldPos(x, 0.01, 0)}});
    step(*world, 80);
    EXPECT_EQ(world->space.region_count(), 1U);
    for (double x = 0.5; const auto& [id, group] : world->groups) {
        ASSERT_TRUE(group.record.asleep) << x;
        ASSERT_TRUE(near(group.center().xyz, {std::exchange(x, x + 2.0), 0.5, 0.5}, 0.03));
    }
    // One that leaves its far end has an origin of its own at once.
    drive(*world, world->groups.at(world->groups.begin()->first), Velocity{{-20, 0, 0}});
    step(*world, 60);
    EXPECT_EQ(world->space.region_count(), 2U);
}

TEST(Regions, AHeapWithMoreContactsThanARegionKeptAtFirstStandsAndKeepsItsJoints) {
    const auto world = make_world("flat");
    const Group& bob = spawn(*world, one, "stone", {.pose = {WorldPos(-5, 5, 0)}});
    ok(add_joint(*world, {.ends = {joint_end(*world, bob.record.id, bob.center()),
                                   joint_end(*world, VolumeId::world, bob.center())}}));
    step(*world, 1);
    for (const Cell cell : CellBox{{0, 0, 0}, {49, 1, 59}}) {
        // Each of the upper layer lies on four.
        spawn(*world, one, "oak_planks",
              {.pose = {WorldPos(corner_of(cell).xyz + Vec3(0.5, 0, 0.5) * (cell.y * 1.0))}});
    }
    step(*world, 8);
    EXPECT_NEAR(bob.center().xyz.y, 5.5, 0.02);
    const auto sunk = std::ranges::count_if(world->groups, [](const auto& entry) {
        const WorldPos at = entry.second.record.pose.origin;
        return at.xyz.x < 48 && at.xyz.z < 58 && std::abs(at.xyz.y - std::round(at.xyz.y)) > 0.1;
    });
    EXPECT_EQ(sunk, 0);
}

TEST(Regions, TheyPartWhenBodiesDoAndMergeWhenTheyMeetAgain) {
    const auto world = weightless();
    const Group& stayer = spawn(*world, one, "stone", {.pose = {WorldPos(29'999'000, 0, 0)}});
    Group& rover = spawn(*world, one, "stone", {.pose = {WorldPos(29'998'995, 0, 0)}});
    drive(*world, rover, Velocity{{-100, 0, 0}});
    step(*world, 1);
    EXPECT_EQ(world->space.region_count(), 1U);
    step(*world, 299);
    EXPECT_EQ(world->space.region_count(), 2U);
    drive(*world, rover, Velocity{{100, 0, 0}});
    step(*world, 303);
    EXPECT_EQ(world->space.region_count(), 1U);
    EXPECT_GT(stayer.center().xyz.x, rover.center().xyz.x);
}

}  // namespace unmoor::test
