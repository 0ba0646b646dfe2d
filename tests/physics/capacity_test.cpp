#include "physics/scenes.hpp"
#include "support/basics.hpp"
#include "world/groups.hpp"
#include "world/hash.hpp"
#include "world/joints.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {
namespace {

/// Four layers of up to 60 by 60 crates, each of the upper ones on four, lie asleep until one is woken.
u64 hash_of_woken_heap(int threads) {
    const auto world = make_world("flat", {.threads = threads});
    ok(load_terrain(*world, {{-32, -32, -32}, {96, 32, 96}}));
    u64 id = 0;
    for (const Cell cell : CellBox{{0, 0, 0}, {59, 3, 59}}) {
        if (std::max(cell.x, cell.z) + cell.y > 59) continue;
        Grid grid(content());
        grid.fill(one, block("oak_planks"));
        const WorldPos at(corner_of(cell).xyz + Vec3(0.5, -0.01, 0.5) * (cell.y * 1.0));
        ok(restore_group(*world, std::move(grid), {.id = static_cast<VolumeId>(++id), .pose = {at}, .asleep = true}));
    }
    world->record.last_group_id = id;
    set_velocity(*world, world->groups.at(world->groups.begin()->first), {});
    // One that is awake wakes all the rest within a step, with 55,000 contacts where 32,768 were allowed for.
    step(*world, 1);
    EXPECT_EQ(world->moved.size(), id);
    double fastest = 0.0;
    for (const auto& [each, group] : world->groups) fastest = std::max(fastest, -group.record.velocity.linear.y);
    // A crate that had nothing under it for this tick would fall at 0.49 m/s.
    EXPECT_LT(fastest, 0.3);
    return hash_world(*world);
}

}  // namespace

TEST(Capacity, AHeapThatWakesAllAtOnceLosesNoContactOnAnyNumberOfThreads) {
    EXPECT_EQ(hash_of_woken_heap(1), hash_of_woken_heap(16));
}

TEST(Capacity, ARegionThatFillsUpWithBodiesKeepsThemAllAndTheirGroundAndJoints) {
    const auto world = make_world("flat");
    const Group& bob = spawn(*world, one, "stone", {.pose = {WorldPos(-5, 5, 0)}});
    ok(add_joint(*world, {.ends = {joint_end(*world, bob.record.id, bob.center()),
                                   joint_end(*world, VolumeId::world, bob.center())}}));
    step(*world, 1);
    for (const Cell cell : CellBox{{0, 0, 0}, {94, 0, 94}}) {
        spawn(*world, one, "stone", {.pose = {WorldPos(cell.x * 2.0, 0.2, cell.z * 2.0)}});
    }
    step(*world, 12);
    EXPECT_EQ(world->space.region_count(), 1U);
    for (const auto& [id, group] : world->groups) {
        ASSERT_NEAR(group.center().xyz.y, &group == &bob ? 5.5 : 0.5, 0.03) << raw(id);
    }
}

TEST(Capacity, BodiesMayComeAndGoForEverWithoutAStep) {
    const auto world = make_world("flat");
    const Group& stayer = spawn(*world, one, "stone", {.pose = {WorldPos(0, 1, 0)}});
    const Group& model = spawn(*world, one, "stone", {.pose = {WorldPos(4, 1, 0)}});
    std::deque<physics::BodyId> bodies;
    for (int count = 0; count < 100'000; ++count) {
        bodies.push_back(world->space.add({.grid = &model.grid, .mass = model.mass, .owner = model.record.id}));
        if (bodies.size() < 8) continue;
        world->space.remove(bodies.front());
        bodies.pop_front();
    }
    for (const physics::BodyId body : bodies) world->space.remove(body);
    step(*world, 20);
    EXPECT_NEAR(stayer.center().xyz.y, 0.5, 0.03);
}

TEST(Capacity, ABrickOfBlocksWithManyBoxesEachStillCollides) {
    const auto world = unbreakable("flat");
    const Group& stack = spawn(*world, {{0, 0, 0}, {7, 7, 7}}, "cauldron", {.pose = {WorldPos(0, 1, 0)}});
    step(*world, 20);
    EXPECT_NEAR(stack.record.pose.origin.xyz.y, 0.0, 0.03);
}

}  // namespace unmoor::test
