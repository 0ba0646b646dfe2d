#include "motion/walker.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

constexpr VolumeId mover_id{7};
using Boxes = std::vector<GridBounds>;

/// A solid that is no grid of blocks: boxes of any size.
class Slabs final : public Solid {
public:
    Slabs(VolumeId id, const Boxes& boxes, const Pose& pose, const Pose& earlier)
        : Solid(id, pose, earlier), boxes_(boxes) {}

    GridBounds bounds() const override { return boxes_.empty() ? GridBounds() : boxes_.front(); }
    void add_boxes(const GridBounds& /*range*/, Boxes& boxes) const override {
        boxes.insert(boxes.end(), boxes_.begin(), boxes_.end());
    }

private:
    const Boxes& boxes_;
};

/// A walker at the origin of a floor, facing east, and one solid that moves.
struct Floor {
    explicit Floor(Boxes moving, Vec3 speed = Vec3(0.0)) : boxes(std::move(moving)), velocity(speed) {}

    WalkerEvents run(int ticks, const WalkInput& input = {}) {
        WalkerEvents last;
        for (; ticks > 0; --ticks) {
            const Pose earlier = pose;
            pose = {pose.origin + velocity * tick_seconds,
                    glm::angleAxis(spin * tick_seconds, Vec3(0, 1, 0)) * pose.rotation};
            const Slabs ground(VolumeId::world, terrain, {}, {});
            const Slabs mover(mover_id, boxes, pose, earlier);
            last = step_walker(walker, input, std::array<const Solid*, 2>{&ground, &mover});
        }
        return last;
    }
    void put(Vec3 feet) { walker = {{VolumeId::world, GridPos(feet)}, WorldPos(feet), {}, {east, 0.0}}; }
    Vec3 at() const { return walker.feet.xyz; }

    Boxes terrain{{{-500, -1, -500}, {500, 0, 500}}};
    Boxes boxes;
    Pose pose;
    Vec3 velocity;
    double spin = 0.0;
    Walker walker{.look = {east, 0.0}, .grounded = true};
};

/// Its east face is `gap` from the walker's west side.
GridBounds wall(double gap, double height = 9.0, double thickness = 1.0) {
    return {{-0.3 - gap - thickness, 0, -9}, {-0.3 - gap, height, 9}};
}

}  // namespace

TEST(Solid, OneThatIsNoGridCarriesAndTurnsItsRider) {
    Floor floor({{{-3.3, 0.1, -3.3}, {3.3, 0.37, 3.3}}});
    floor.put({2, 0.5, 0});
    floor.run(5);
    EXPECT_EQ(floor.walker.footing.frame, mover_id);
    floor.velocity = {10, 1, 0};
    floor.spin = 0.5;
    floor.run(20);
    EXPECT_TRUE(near(floor.at(), {10 + 2 * std::cos(0.5), 1.37, -2 * std::sin(0.5)}, 1e-6));
    EXPECT_NEAR(floor.walker.look.yaw, east + 0.5, 1e-9);
}

TEST(Solid, SlopesAreWalkedUpTo50DegreesAndFollowedDown) {
    for (const double degrees : {10.0, 49.5, 50.5}) {
        Floor floor({{{-50, -1, -4}, {50, 0, 4}}});
        floor.pose = {WorldPos(0, 60, 0), glm::angleAxis(glm::radians(degrees), Vec3(0, 0, 1))};
        floor.put({0, 60.5, 0});
        floor.run(15, {.forward = 1});
        ASSERT_EQ(floor.walker.grounded, degrees < 50) << degrees;
        for (int tick = 0; degrees < 50 && tick < 40; ++tick) {
            floor.run(1, {.forward = -1, .sprint = true});
            ASSERT_TRUE(floor.walker.grounded) << degrees;
            // Its uphill edge rests on the slope.
            ASSERT_NEAR(floor.at().y, 60 + (floor.at().x + 0.3) * std::tan(glm::radians(degrees)), 1e-5);
        }
    }
}

TEST(PushingOut, AShortLiftCountsHalf) {
    // The solid comes 0.29 into the walker.
    for (const auto& [height, lifted] : {std::pair(0.57, true), std::pair(0.59, false)}) {
        Floor floor({wall(0.0, height)}, {5.8, 0, 0});
        floor.run(1);
        EXPECT_TRUE(near(floor.at(), lifted ? Vec3(0, height, 0) : Vec3(0.29, 0, 0), 1e-5)) << height;
    }
}

TEST(PushingOut, ALiftIsShortUpTo06) {
    for (const auto& [height, lifted] : {std::pair(0.59, true), std::pair(0.61, false)}) {
        Floor floor({wall(0.0, height)}, {10, 0, 0});
        floor.run(1);
        EXPECT_TRUE(near(floor.at(), lifted ? Vec3(0, height, 0) : Vec3(0.5, 0, 0), 1e-5)) << height;
    }
}

TEST(PushingOut, TheWayThatTheSolidMovedIsTried) {
    // A corner comes in diagonally. Straight out of either face the walker would be in the other.
    Floor floor({{{-1.3, 0, -9}, {-0.3, 9, 9}}, {{-9, 0, -1.3}, {9, 9, -0.3}}}, {2, 0, 2});
    floor.run(10);
    EXPECT_TRUE(near(floor.at(), {1, 0, 1}, 1e-5));
}

TEST(PushingOut, ReachesThreeBlocksAndNeverIntoTerrain) {
    for (const double height : {2.9, 3.1}) {
        Floor floor({wall(0.0, height, 9.0)}, {2, 0, 0});
        floor.terrain.push_back({{0.3, 0, -9}, {0.4, 9, 9}});
        floor.run(1);
        EXPECT_TRUE(near(floor.at(), {0, height < 3 ? height : 0.0, 0}, 1e-5)) << height;
    }
}

TEST(PushingOut, OneWhoWasAlreadyInsideIsLeftAloneAndCanWalkOut) {
    for (const double depth : {0.04, 0.06}) {
        Floor floor({wall(-depth)}, {1, 0, 0});
        floor.run(1);
        EXPECT_NEAR(floor.at().x, depth < 0.05 ? depth + 0.05 : 0.0, 1e-5) << depth;
    }
    Floor floor({{{-1, 0, -9}, {2, 9, 9}}});
    floor.run(20);
    EXPECT_TRUE(near(floor.at(), {0, 0, 0}, 1e-9));
    floor.run(20, {.forward = 1});
    EXPECT_NEAR(floor.at().x, -1.3, 1e-5) << "by the nearest way, and not through";
}

TEST(PushingOut, OneWhoIsBuriedDeepCanClimbOut) {
    Floor floor({});
    floor.terrain.push_back({{-9, 0, -9}, {9, 8, 9}});
    floor.run(40, {.jump = true});
    floor.run(20);
    EXPECT_TRUE(near(floor.at(), {0, 8, 0}, 1e-5));
}

TEST(PushingOut, AThinWallAtAnySpeedNeverPassesThrough) {
    Random random(3);
    for (int round = 0; round < 200; ++round) {
        const double speed = round == 0 ? 120.0 : 1.0 + 119.0 * random.unit();
        const double gap = 6.0 * random.unit();
        Floor floor({wall(gap, 9.0, 0.125)}, {speed, 0, 0});
        floor.run(20, {.forward = round % 2 == 0 ? 0.0 : -1.0});
        if (speed > gap) {
            ASSERT_NEAR(floor.at().x, speed - gap, 1e-4) << speed << " " << gap;
        }
    }
}

TEST(PushingOut, AFloorThatRisesFastTakesAFallerAlong) {
    Floor floor({{{-3, 1, -3}, {3, 1.1, 3}}}, {0, 120, 0});
    floor.put({0, 20, 0});
    floor.run(20);
    EXPECT_NEAR(floor.at().y, 121.1, 1e-5);
    EXPECT_EQ(floor.walker.footing.frame, mover_id);
}

TEST(WalkerEvents, TellsOfPushingAndLanding) {
    Floor floor({{{1, 0, -1}, {3, 2, 1}}});
    EXPECT_FALSE(floor.run(2, {.forward = 1}).push);
    const WalkerEvents::Push push = floor.run(10, {.forward = 1}).push.value_or(WalkerEvents::Push());
    EXPECT_EQ(push.solid, mover_id);
    EXPECT_TRUE(near(push.direction, {1, 0, 0}, 1e-9));

    // 3.9 m take just under half a second, and the tenth tick's mean speed is 9.5 * 1.6.
    floor.put({2, 5.9, 0});
    EXPECT_EQ(floor.run(9).landing_speed, 0.0);
    EXPECT_NEAR(floor.run(1).landing_speed, 15.2, 1e-9);
    EXPECT_EQ(floor.run(1).landing_speed, 0.0);
}

}  // namespace unmoor::test
