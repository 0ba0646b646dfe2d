#include <climits>
#include <cmath>

#include "engine/support.hpp"

namespace unmoor::engine::test {

using EngineWorld = EngineTest;

TEST_F(EngineWorld, BlocksAreSetFilledAndRead) {
    World world({.generator = "ocean"});
    EXPECT_EQ(world.get({0, -33, 0}), "stone");
    EXPECT_EQ(world.fluid({0, -1, 0}), "water_source");
    EXPECT_EQ(world.fluid({0, 0, 0}), "");
    world.fill({2, 6, 2}, {0, 5, 0}, "oak_planks");
    world.set({1, 7, 1}, "oak_stairs[facing=east]");
    EXPECT_EQ(world.get({2, 5, 0}), "oak_planks");
    EXPECT_EQ(world.get({3, 5, 0}), "air");
    EXPECT_NE(world.get({1, 7, 1}).find("facing=east"), std::string::npos);
    world.set({2, 7, 2}, world.get({1, 7, 1}));
    EXPECT_EQ(world.get({2, 7, 2}), world.get({1, 7, 1}));
}

TEST_F(EngineWorld, ABuildIsAssembledFallsAndIsMoored) {
    World world({.generator = "flat"});
    world.fill({0, 3, 0}, {2, 3, 1}, "oak_planks");
    Group raft = world.assemble({0, 3, 0}, {2, 3, 1});
    EXPECT_EQ(world.get({0, 3, 0}), "air");
    EXPECT_EQ(raft.get({2, 0, 1}), "oak_planks");
    EXPECT_EQ(raft.kind(), "build");
    EXPECT_EQ(raft.block_count(), 6);
    EXPECT_NEAR(raft.mass(), 6 * 600.0, 1e-6);
    EXPECT_FALSE(raft.asleep());
    world.step(120);
    EXPECT_TRUE(raft.asleep());
    EXPECT_NEAR(raft.center().y, 0.5, 0.03);
    raft.moor();
    EXPECT_FALSE(raft.alive());
    EXPECT_EQ(world.get({2, 0, 1}), "oak_planks");
}

TEST_F(EngineWorld, AGroupIsPlacedAndPushed) {
    World world({.generator = "void"});
    // A quarter turn about y takes x to -z.
    Group cube = world.spawn({{{0, 0, 0}, "stone"}}, {.at = {10, 20, 30}, .rotation = {0, 1, 0, 1}});
    EXPECT_NEAR(cube.rotation().y, std::sqrt(0.5), 1e-9);
    EXPECT_NEAR(cube.to_world({2, 0, 0}).z, 28.0, 1e-9);
    EXPECT_NEAR(cube.to_local({10, 20, 27}).x, 3.0, 1e-9);
    cube.push({4800, 0, 0});
    EXPECT_NEAR(cube.velocity().linear.x, 2.0, 1e-5);
    // 200 N·m·s on 2,400 / 6 kg·m².
    const Vec3 middle = cube.center();
    cube.push({0, 400, 0}, {middle.x + 0.5, middle.y, middle.z});
    EXPECT_NEAR(cube.velocity().spin.z, 0.5, 1e-4);
    cube.set_velocity({.linear = {0, 0, 1000}});
    EXPECT_NEAR(cube.velocity().linear.z, 120.0, 1e-3);
}

TEST_F(EngineWorld, TrimmingAndTheFloatFlagKeepStoneUp) {
    World world({.generator = "ocean"});
    world.fill({0, 0, 0}, {4, 1, 4}, "stone");
    const Group trimmed = world.assemble({0, 0, 0}, {4, 1, 4}, {.trim = true});
    const Group small = world.spawn({{{0, 0, 0}, "stone"}}, {.at = {10, 0, 0}}, {.trim = true});
    const Group flagged =
        world.spawn({{{0, 0, 0}, "stone"}}, {.at = {20, 0, 0}}, {.kind = "physics_block", .floats = true});
    const Group plain = world.spawn({{{0, 0, 0}, "stone"}}, {.at = {30, 0, 0}});
    world.step(200);
    for (const Group& group : {trimmed, small, flagged}) EXPECT_GT(group.center().y, -1.5) << group.id();
    EXPECT_LT(plain.center().y, -10.0);
}

TEST_F(EngineWorld, AWorldIsSavedAndOpenedAgain) {
    const WorldOptions options{.folder = scratch / "world", .generator = "flat", .kinds = {{.name = "test:plain"}}};
    std::optional<Group> old;
    {
        World world(options);
        old = world.spawn({{{0, 0, 0}, "stone"}}, {.at = {5, 0, 5}}, {.kind = "test:plain"});
        world.step(7);
        world.save();
        world.set({0, 0, 0}, "dirt");
        EXPECT_TRUE(throws([&] { const World second(options); }, "already open"));
    }
    EXPECT_FALSE(old->alive());
    EXPECT_TRUE(throws([&] { old->mass(); }, "the world is closed"));

    const World world(options);
    EXPECT_EQ(world.tick(), 7U);
    EXPECT_EQ(world.get({0, 0, 0}), "dirt");
    ASSERT_EQ(world.groups().size(), 1U);
    EXPECT_EQ(world.group(old->id()).value().kind(), "test:plain");
    EXPECT_FALSE(world.group(old->id() + 1));
    EXPECT_FALSE(world.group(0));
}

TEST_F(EngineWorld, BadCallsNameTheirCause) {
    EXPECT_TRUE(throws([] { const World world({.generator = "moon"}); }, "moon"));
    EXPECT_TRUE(throws([] { const World world({.threads = 0}); }, "threads must be from 1"));
    EXPECT_TRUE(throws([&] { const World world({}, scratch); }, "data is not in"));

    World world({.generator = "flat"});
    EXPECT_TRUE(throws([&] { world.set({}, "cheese"); }, "cheese"));
    EXPECT_TRUE(throws([&] { world.set({0, 5000, 0}, "stone"); }, "outside the world"));
    EXPECT_TRUE(throws([&] { world.fill({INT_MIN, 0, 0}, {INT_MAX, 0, 0}, "stone"); }, "a cell must be"));
    EXPECT_TRUE(throws([&] { world.assemble({0, 5, 0}, {1, 6, 1}); }, "no solid block"));
    EXPECT_TRUE(throws([&] { world.spawn({}); }, "no solid block"));
    EXPECT_TRUE(throws([&] { world.spawn({{{}, "stone"}}, {}, {.kind = "test:none"}); }, "test:none"));
    EXPECT_TRUE(throws([&] { world.spawn({{{}, "stone"}}, {.rotation = {0, 0, 0, 0}}); }, "a rotation"));
    EXPECT_TRUE(throws([&] { world.explode({}, NAN); }, "radius"));
    EXPECT_TRUE(throws([&] { world.step(-1); }, "negative"));
    EXPECT_TRUE(world.groups().empty());

    Group cube = world.spawn({{{}, "stone"}});
    EXPECT_TRUE(throws([&] { cube.push({NAN, 0, 0}); }, "an impulse"));
    cube.remove();
    EXPECT_TRUE(throws([&] { cube.remove(); }, "is gone"));
    EXPECT_TRUE(throws([&] { cube.get({}); }, "is gone"));
    EXPECT_TRUE(throws([&] { cube.set({}, "stone"); }, "is gone"));
}

}  // namespace unmoor::engine::test
