#include "physics/scenes.hpp"
#include "systems/sleep/sleep.hpp"
#include "world/groups.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

/// No gravity, and a kind `coaster` that nothing slows.
std::unique_ptr<World> outer_space() {
    GroupKind coaster("coaster");
    coaster.body = {.linear_damping = 0.0F, .angular_damping = 0.0F};
    auto world = make_world("void", {.kinds = {coaster}});
    world->record.rules.set(rule::gravity, 0);
    return world;
}

}  // namespace

TEST(Sleep, AGroupMustBeOlderThanFortyTicks) {
    const auto world = make_world("flat");
    const Group& crate = build(*world, one, "stone");
    step(*world, 40);
    EXPECT_FALSE(crate.record.asleep);
    step(*world, 1);
    EXPECT_TRUE(crate.record.asleep);
}

TEST(Sleep, AGroupMustBeSlowEnough) {
    const auto sleeps = [](const Velocity& velocity) {
        const auto world = outer_space();
        const Group& drifter = spawn(*world, one, "stone", {.kind = "coaster", .velocity = velocity});
        step(*world, 100);
        return drifter.record.asleep;
    };
    EXPECT_TRUE(sleeps({{0.119, 0, 0}, {0, 0.059, 0}}));
    EXPECT_FALSE(sleeps({{0.121, 0, 0}}));
    EXPECT_FALSE(sleeps({{}, {0, 0.061, 0}}));
}

TEST(Sleep, AGroupMustBeCalmForThirtyTicksRunning) {
    const auto world = outer_space();
    Group& drifter = spawn(*world, one, "stone", {.kind = "coaster", .velocity = {{1, 0, 0}}});
    step(*world, 60);
    set_velocity(*world, drifter, {{0.1, 0, 0}});
    step(*world, 29);
    set_velocity(*world, drifter, {{0.2, 0, 0}});
    step(*world, 1);
    set_velocity(*world, drifter, {{0.1, 0, 0}});
    step(*world, 30);
    EXPECT_FALSE(drifter.record.asleep);
    step(*world, 1);
    EXPECT_TRUE(drifter.record.asleep);
}

TEST(Physics, AFallTopsOutAt120) {
    const auto world = make_world("void");
    const Group& rock = spawn(*world, one, "stone", {.pose = {WorldPos(0, 700, 0)}, .velocity = {{0, -119, 0}}});
    step(*world, 2);
    // Gravity less damping is 3.86 m/s².
    EXPECT_NEAR(rock.record.velocity.linear.y, -119.386, 0.01);
    step(*world, 20);
    EXPECT_NEAR(rock.record.velocity.linear.y, -120.0, 1e-3);
}

TEST(Physics, DampingIsATwentiethAndATenthASecond) {
    const auto world = outer_space();
    const Group& top = spawn(*world, one, "stone", {.velocity = {{10, 0, 0}, {0, 10, 0}}});
    step(*world, 100);
    EXPECT_NEAR(top.record.velocity.linear.x, 10 * std::exp(-0.25), 0.01);
    EXPECT_NEAR(top.record.velocity.spin.y, 10 * std::exp(-0.5), 0.01);
}

TEST(Physics, ABounceKeepsATenthOfTheSpeedOrWhatTheKindSays) {
    GroupKind putty("putty");
    putty.body.restitution = 0.0F;
    GroupKind ball("ball");
    ball.body.restitution = 0.8F;
    for (const auto& [kind, share] : {std::pair{"build", 0.1}, {"putty", 0.0}, {"ball", 0.8}}) {
        for (const double speed : {5.0, 50.0}) {
            const auto world = make_world("flat", {.kinds = {putty, ball}});
            world->record.rules.set(rule::gravity, 0);
            const Group& cube = spawn(*world, one, "stone", {kind, {WorldPos(4, 0.6, 4)}, {{0, -speed, 0}}});
            step(*world, 5);
            EXPECT_NEAR(cube.record.velocity.linear.y / speed, share, 0.015) << kind << " " << speed;
        }
    }
}

}  // namespace unmoor::test
