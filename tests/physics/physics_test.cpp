#include "physics/scenes.hpp"
#include "support/worlds.hpp"
#include "world/groups.hpp"

namespace unmoor::test {

TEST(Physics, AGroupFallsAt981WithItsDamping) {
    const auto world = make_world("void");
    const Group& rock = build(*world, CellBox::at({0, 100, 0}), "stone");
    step(*world, 40);
    // v = g / c (1 - e^(-c t)), with c = 0.05 and t = 2.
    EXPECT_NEAR(rock.record.velocity.linear.y, -18.67, 0.05);
    EXPECT_NEAR(rock.center().xyz.y, 100.5 - 18.98, 0.3);
}

TEST(Physics, ASlidingBlockDoesNotCatchOnSeams) {
    for (const char* floor : {"stone", "stone_slab"}) {
        for (int run = 0; run < 12; ++run) {
            const auto world = make_world("void");
            fill(*world, {{0, -1, -20}, {60, -1, 40}}, floor);
            Group& block = build(*world, CellBox::at({10, 0, 12}), "oak_planks");
            step(*world, 30);
            const WorldPos start = block.center();
            set_velocity(*world, block, {Vec3(std::cos(run * 0.06), 0, std::sin(run * 0.06)) * 11.0});
            double worst_tilt = 0.0;
            for (int tick = 0; tick < 50; ++tick) {
                step(*world, 1);
                worst_tilt = std::max(worst_tilt, tilt(block));
            }
            // v² / (2 μ g) is 10.3 m, and damping takes 6% off.
            EXPECT_NEAR(glm::length(block.center() - start), 9.6, 0.4) << floor << " " << run;
            EXPECT_LT(worst_tilt, 3.0) << floor << " " << run;
        }
    }
}

TEST(Physics, ABlockSlidesOverTheSeamsOfAnotherGroup) {
    const auto world = make_world("void");
    drive(*world, build(*world, {{0, 0, 0}, {31, 0, 7}}, "oak_planks"), Velocity());
    Group& block = build(*world, CellBox::at({2, 1, 3}), "oak_planks");
    step(*world, 20);
    set_velocity(*world, block, {{11, 0, 0}});
    step(*world, 50);
    EXPECT_TRUE(near(block.center().xyz, {2.5 + 9.6, 1.5, 3.5}, 0.4));
}

TEST(Physics, NothingTunnelsThroughAWallAtTopSpeed) {
    const auto world = unbreakable("void");
    fill(*world, {{40, -20, -10}, {40, 10, 10}}, "stone");
    for (int start = 0; start < 6; ++start) {
        Group& shot = build(*world, CellBox::at({start, 0, 0}), "iron_block");
        set_velocity(*world, shot, {{500, 0, 0}});
        EXPECT_DOUBLE_EQ(shot.record.velocity.linear.x, 120.0);
        step(*world, 12);
        EXPECT_LT(shot.center().xyz.x, 40.0) << start;
        remove_group(*world, shot.record.id);
    }
}

TEST(Physics, AHullLiftsOutOfAPitOfItsOwnShape) {
    const auto world = make_world("flat");
    Group& plug = build(*world, {{0, -3, 0}, {3, -1, 3}}, "oak_planks");
    set_velocity(*world, plug, {{0, 10, 0}});
    step(*world, 19);
    EXPECT_NEAR(plug.center().xyz.y, -1.5 + 4.8, 0.3);
}

TEST(Physics, AStackSleepsAndWakesWhenItsSupportGoes) {
    const auto world = make_world("flat");
    const CellBox table{{-1, 0, -1}, {1, 2, 1}};
    fill(*world, table, "stone");
    const Group& lower = build(*world, CellBox::at({0, 3, 0}), "stone");
    const Group& upper = build(*world, CellBox::at({0, 4, 0}), "oak_planks");
    step(*world, 40);
    EXPECT_FALSE(upper.record.asleep) << "too young to sleep";
    step(*world, 20);
    EXPECT_TRUE(lower.record.asleep && upper.record.asleep);
    EXPECT_TRUE(world->moved.empty());
    EXPECT_NEAR(upper.center().xyz.y, 4.5, 0.06);

    fill(*world, table, "air");
    step(*world, 100);
    EXPECT_NEAR(upper.center().xyz.y, 1.5, 0.06);
    remove_group(*world, lower.record.id);
    step(*world, 100);
    EXPECT_NEAR(upper.center().xyz.y, 0.5, 0.06);
    EXPECT_TRUE(upper.record.asleep);
}

TEST(Physics, ASleeperIsWokenByABlowAndMomentumIsKept) {
    const auto world = make_world("flat");
    const Group& target = build(*world, CellBox::at({4, 0, 0}), "oak_planks");
    step(*world, 80);
    ASSERT_TRUE(target.record.asleep);
    Group& ram = build(*world, CellBox::at({2, 0, 0}), "iron_block");
    set_velocity(*world, ram, {{10, 0, 0}});
    step(*world, 5);
    EXPECT_FALSE(target.record.asleep);
    // Friction has taken μ g t = 1.47 m/s from the ram, and up to as much from the target.
    const double momentum = 7800 * ram.record.velocity.linear.x + 600 * target.record.velocity.linear.x;
    EXPECT_NEAR(momentum, 7800 * (10 - 1.47 - 0.12) - 600, 900);
}

TEST(Physics, ABodyNeverFallsAsleepInTheAir) {
    // The support goes on each of the ticks around the one on which the crate would have slept.
    for (int wait = 36; wait < 48; ++wait) {
        const auto world = make_world("flat");
        fill(*world, {{0, 0, 0}, {0, 3, 0}}, "stone");
        const Group& crate = build(*world, CellBox::at({0, 4, 0}), "oak_planks");
        step(*world, wait);
        fill(*world, {{0, 0, 0}, {0, 3, 0}}, "air");
        step(*world, 40);
        EXPECT_NEAR(crate.center().xyz.y, 0.5, 0.05) << wait;
    }
}

TEST(Physics, SpinIsCutSoThatNoBlockSwingsFasterThanTheTopSpeed) {
    const auto world = make_world("void");
    Group& cube = build(*world, CellBox::at({0, 50, 0}), "oak_planks");
    apply_impulse(*world, cube, {0, 0, 1e7}, WorldPos(1, 50.5, 0.5));
    EXPECT_NEAR(glm::length(cube.record.velocity.spin), 45.0, 1e-9);
    Group& rod = build(*world, {{0, 0, 0}, {599, 0, 0}}, "oak_planks");
    set_velocity(*world, rod, {{}, {0, 20, 0}});
    EXPECT_NEAR(rod.record.velocity.spin.y, 120.0 / 300.0, 1e-4);
    step(*world, 2);
    EXPECT_LT(world->terrain.section_count(), 200U);
}

TEST(Regions, ASlowSlideIsTheSameTwentyMillionBlocksOut) {
    const auto world = make_world("flat");
    std::vector<Vec3> travels;
    for (const int offset : {0, 20'000'000}) {
        Group& sled = build(*world, {{offset + 30, 0, -offset}, {offset + 31, 0, 1 - offset}}, "oak_planks");
        step(*world, 60);
        const WorldPos start = sled.center();
        set_velocity(*world, sled, {{2, 0, 0.5}});
        step(*world, 40);
        travels.push_back(sled.center() - start);
    }
    EXPECT_EQ(world->space.region_count(), 2U);
    EXPECT_GT(travels[0].x, 0.25);
    EXPECT_TRUE(near(travels[1], travels[0], 1e-3));
}

TEST(Regions, ABodyThatTravelsFarIsRebasedAndStillHitsWhatIsThere) {
    const auto world = make_world("void", {.unload = true});
    fill(*world, {{2990, -1, -4}, {3030, -1, 4}}, "stone");
    const Group& target = build(*world, CellBox::at({3000, 0, 0}), "stone");
    Group& traveller = build(*world, CellBox::at({0, 0, 0}), "stone");
    drive(*world, traveller, Velocity{{100, 0, 0}});
    step(*world, 598);
    EXPECT_TRUE(near(traveller.center().xyz, {2990.5, 0.5, 0.5}, 0.02));
    drive(*world, traveller, Velocity{{4, 0, 0}});
    step(*world, 70);
    EXPECT_EQ(world->space.region_count(), 1U);
    EXPECT_GT(target.center().xyz.x, 3005.0);
}

TEST(Regions, ABodyWaitsWithItsVelocityUntilTheGroundAheadIsLoaded) {
    WorldVolume ground(content());
    Grid grid(content());
    grid.set({}, block("stone"));
    grid.place({WorldPos(10, 10, 10)});
    physics::Space space(ground, 1);
    space.add({.grid = &grid, .mass = {1000, GridPos(0.5, 0.5, 0.5), Mat3(100)}, .velocity = {{5, 0, 0}}});
    const physics::BodyState waiting = space.step().at(0);
    EXPECT_TRUE(waiting.waiting);
    EXPECT_EQ(waiting.pose, grid.pose());

    ground.insert({0, 0, 0}, std::make_shared<Section>());
    space.ground_arrived();
    EXPECT_NEAR(space.step().at(0).pose.origin.xyz.x, 10.25, 0.005);
}

}  // namespace unmoor::test
