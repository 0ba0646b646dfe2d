#include "systems/sleep/sleep.hpp"
#include "support/worlds.hpp"
#include "world/assemble.hpp"
#include "world/groups.hpp"
#include "world/streaming.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

Group& cube_at(World& world, WorldPos at, const std::string& kind = "build") {
    Grid grid(content());
    grid.set({}, block("stone"));
    return world.groups.at(ok(add_group(world, grid, {kind, {at}})));
}

}  // namespace

TEST(Sleep, ABlockThatOnlyRattlesFallsAsleepAndOneWithRoomDoesNot) {
    GroupKind lively("test:lively");
    lively.body = {.restitution = 1.0F, .linear_damping = 0.0F};
    for (const double room : {0.15, 2.0}) {
        const auto world = make_world("flat", {.kinds = {lively}});
        world->record.rules.set(rule::gravity, 0);
        ok(load_terrain(*world, CellBox::at({}).grown(8)));
        drive(*world, cube_at(*world, {0.0, 1.0 + room, 0.0}, lively.name), Velocity());
        Group& rattle = cube_at(*world, {0.0, 0.05, 0.0}, lively.name);
        set_velocity(*world, rattle, {{0.0, 3.0, 0.0}});
        step(*world, 100);
        EXPECT_GT(glm::length(rattle.record.velocity.linear), 1.0);
        step(*world, 30);
        EXPECT_EQ(rattle.record.asleep, room < 1.0);
    }
}

TEST(Sleep, ABlockThatHasLongBeenAwakeInOnePlaceSlidesAsFarAsAnyWhenItIsHit) {
    const auto slide = [](int taps) {
        const auto world = make_world("flat");
        fill(*world, {{-9, -1, -3}, {30, -1, 3}}, "ice");
        const Group& puck = build(*world, CellBox::at({}), "oak_planks");
        step(*world, 100);
        for (int tap = 0; tap < taps; ++tap) {
            fill(*world, CellBox::at({0, 2, 0}), "oak_planks");
            Group& hammer = world->groups.at(ok(assemble(*world, CellBox::at({0, 2, 0}), {})));
            step(*world, 70);
            set_velocity(*world, hammer, {{0, 8, 0}});
            step(*world, 8);
            remove_group(*world, hammer.record.id);
        }
        step(*world, 100);
        set_velocity(*world, build(*world, CellBox::at({-2, 0, 0}), "oak_planks"), {{5, 0, 0}});
        step(*world, 250);
        return puck.center().xyz.x;
    };
    const double far = slide(0);
    EXPECT_GT(far, 8.0);
    EXPECT_NEAR(slide(3), far, 0.5);
}

TEST(Sleep, ASleeperTakesItsShareOfABlowAtAnyMomentOfATick) {
    const auto world = make_world("void");
    world->record.rules.set(rule::gravity, 0);
    std::array<Group*, 50> sleepers{};
    for (int lane = 0; lane < 50; ++lane) sleepers[lane] = &cube_at(*world, {0.0, 0.0, 2.0 * lane});
    step(*world, 80);
    for (int lane = 0; lane < 50; ++lane) {
        ASSERT_TRUE(sleepers[lane]->record.asleep);
        set_velocity(*world, cube_at(*world, {-1.5 - 0.005 * lane, 0.0, 2.0 * lane}), {{5, 0, 0}});
    }
    step(*world, 6);
    // Equal masses, a restitution of 0.1, and a little damping.
    for (const Group* each : sleepers) EXPECT_NEAR(each->record.velocity.linear.x, 5.0 * 1.1 / 2.0, 0.35);
}

}  // namespace unmoor::test
