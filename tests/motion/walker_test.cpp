#include "motion/walker.hpp"

#include "motion/stance.hpp"
#include "motion/volume_solid.hpp"
#include "support/basics.hpp"
#include "voxel/grid.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor::test {
namespace {

constexpr VolumeId deck_id{1};

/// A walker that faces east, an empty world, and one group.
struct Course {
    Course() {
        for (const SectionPos pos : SectionBox::at({}).grown(1)) world.insert(pos, std::make_shared<Section>());
    }

    void start(VolumeId frame, GridPos feet) {
        walker = {{frame, feet},
                  (frame == deck_id ? deck.pose() : Pose()).to_world(feet),
                  {},
                  {east + heading_of(deck.pose().rotation), 0.0}};
        run(5, {});
    }

    /// Returns the highest that the feet were, in their frame.
    double run(int ticks, const WalkInput& input) {
        double peak = -1e9;
        for (; ticks > 0; --ticks) {
            const Pose earlier = deck.pose();
            const Quat turn = glm::angleAxis(glm::length(motion.spin) * tick_seconds,
                                             motion.spin == Vec3(0) ? Vec3(0, 1, 0) : glm::normalize(motion.spin));
            deck.place({earlier.origin + motion.linear * tick_seconds, glm::normalize(turn * earlier.rotation)});
            Surroundings around;
            around.add({VolumeId::world, &world}, Pose());
            around.add({deck_id, &deck}, earlier);
            step_walker(walker, input, around.solids);
            peak = std::max(peak, at().y);
        }
        return peak;
    }

    Vec3 at() const { return walker.footing.feet.xyz; }

    WorldVolume world{content()};
    Grid deck{content()};
    Velocity motion;
    Walker walker;
};

/// Each test here runs on the ground, and on a deck that moves and turns.
class AnyGround : public testing::TestWithParam<std::string>, protected Course {
protected:
    AnyGround() {
        ground().fill({{-4, -1, -8}, {24, -1, 8}}, block("stone"));
        if (on_deck()) {
            deck.place({WorldPos(1e6, 0, 0), glm::angleAxis(0.7, Vec3(0, 1, 0))});
            motion = {{30, 0, -5}, {0, 0.4, 0}};
        }
    }
    static bool on_deck() { return GetParam() == "Deck"; }
    Volume& ground() { return on_deck() ? static_cast<Volume&>(deck) : world; }
    void begin() { start(on_deck() ? deck_id : VolumeId::world, {0.5, 0.0, 0.5}); }
    void wall(const char* name, int x, int y = 0) { ground().fill({{x, y, -8}, {x, y, 8}}, block(name)); }
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(, AnyGround, testing::Values("World", "Deck"), [](const auto& each) { return each.param; });

TEST_P(AnyGround, StandsStillAndWalksAt4317) {
    begin();
    run(100, {});
    EXPECT_TRUE(near(at(), {0.5, 0, 0.5}, 1e-6));
    run(10, {.forward = 1});
    const Vec3 from = at();
    run(40, {.forward = 1});
    EXPECT_TRUE(near(at() - from, {2 * 4.317, 0, 0}, 1e-4));
    EXPECT_TRUE(walker.grounded);
}

TEST_P(AnyGround, AJumpPeaksBetween112And130AndLandsWhereItBegan) {
    begin();
    run(1, {.jump = true});
    const double peak = run(20, {});
    EXPECT_GT(peak, 1.12);
    EXPECT_LT(peak, 1.3);
    EXPECT_TRUE(near(at(), {0.5, 0, 0.5}, 1e-6));
}

TEST_P(AnyGround, WalksUpSlabsAndStairsButNotUpABlock) {
    wall("stone_slab", 2);
    wall("stone", 3);
    wall("oak_stairs[facing=east]", 4, 1);
    wall("stone", 5, 1);
    wall("stone", 6, 2);
    begin();
    run(60, {.forward = 1});
    EXPECT_TRUE(near(at(), {5.7, 2, 0.5}, 1e-4));
}

TEST_P(AnyGround, AJumpClearsABlockAndNotAFence) {
    wall("stone", 3);
    wall("oak_fence[north=true,south=true]", 9);
    begin();
    run(100, {.forward = 1, .jump = true});
    EXPECT_NEAR(at().x, 9.375 - 0.3, 1e-4);
}

TEST_P(AnyGround, SlidesAlongAWallWithoutCatching) {
    ground().fill({{-4, 0, 1}, {24, 1, 1}}, block("stone"));
    begin();
    run(10, {.forward = 1, .right = 1});
    const Vec3 from = at();
    run(80, {.forward = 1, .right = 1});
    EXPECT_NEAR(at().z, 0.7, 1e-4);
    EXPECT_NEAR(at().x - from.x, 4 * 4.317 / std::sqrt(2.0), 0.05);
}

TEST_P(AnyGround, PassesAnOpenDoorAndBumpsACeiling) {
    for (const int y : {0, 1, 2}) wall("stone", 3, y);
    ground().fill({{3, 0, 0}, {3, 1, 0}}, block("oak_door[facing=east,open=true]"));
    ground().fill({{4, 2, -8}, {24, 2, 8}}, block("stone"));
    begin();
    run(30, {.forward = 1});
    EXPECT_GT(at().x, 6.0);
    EXPECT_NEAR(run(20, {.jump = true}), 0.2, 1e-4);
}

TEST_P(AnyGround, SneakingStopsAtTheEdge) {
    begin();
    run(200, {.forward = -1, .sneak = true});
    EXPECT_TRUE(walker.grounded);
    EXPECT_NEAR(at().x, -4.27, 0.04);
}

TEST_P(AnyGround, FliesAtTenAndLands) {
    begin();
    walker.flying = true;
    run(2, {.jump = true});
    run(10, {});
    const double height = at().y;
    run(10, {.forward = 1});
    const Vec3 from = at();
    run(10, {.forward = 1});
    EXPECT_TRUE(near(at() - from, {5, 0, 0}, 1e-4));
    EXPECT_NEAR(at().y, height, 1e-6);
    run(20, {.sneak = true});
    EXPECT_TRUE(walker.grounded && !walker.flying);
}

TEST(Walker, FallsAt32UpToItsTerminalSpeed) {
    Course course;
    course.start(VolumeId::world, {0, 0, 0});
    course.run(15, {});
    EXPECT_NEAR(course.at().y, -16.0, 1e-9);
    course.run(60, {});
    EXPECT_DOUBLE_EQ(course.walker.velocity.y, -78.4);
}

TEST(Walker, TheViewTurnsWithTheDeck) {
    Course course;
    course.deck.fill({{-8, -1, -8}, {8, -1, 8}}, block("oak_planks"));
    course.start(deck_id, {5, 0, 0});
    course.motion.spin = {0, 0.5, 0};
    course.run(40, {});
    EXPECT_NEAR(course.walker.look.yaw, east + 1.0, 1e-9);
    EXPECT_TRUE(near(course.walker.feet.xyz, {5 * std::cos(1.0), 0, -5 * std::sin(1.0)}, 1e-6));
}

TEST(Walker, ClimbsARampOf45DegreesAndSlidesOffOneOf55) {
    for (const double degrees : {45.0, 55.0}) {
        Course course;
        course.deck.fill({{-20, -1, -4}, {20, -1, 4}}, block("oak_planks"));
        course.deck.place({{}, glm::angleAxis(glm::radians(degrees), Vec3(0, 0, 1))});
        course.start(VolumeId::world, {0, 0.6, 0.2});
        course.walker.look.yaw = east;
        course.run(15, {.forward = 1});
        EXPECT_EQ(course.walker.grounded, degrees < 50) << degrees;
        EXPECT_EQ(course.walker.feet.xyz.y > 2.0, degrees < 50) << degrees;
        for (int tick = 0; degrees < 50 && tick < 20; ++tick) {
            course.run(1, {.forward = -1});
            ASSERT_TRUE(course.walker.grounded) << "it follows the slope down";
        }
    }
}

TEST(Walker, KeepsItsPlaceOnARollingDeck) {
    Course course;
    course.deck.fill({{-8, -1, -8}, {8, -1, 8}}, block("oak_planks"));
    course.start(deck_id, {3.5, 0, 4.5});
    for (int tick = 0; tick < 400; ++tick) {
        course.motion = {{2, std::cos(tick * 0.2), 0}, {0.4 * std::cos(tick * 0.1), 0, 0}};
        course.run(1, {});
        ASSERT_TRUE(course.walker.grounded) << tick;
        ASSERT_TRUE(near(course.at(), {3.5, 0, 4.5}, 0.1)) << tick;
    }
}

TEST(Walker, TheEyesStayOutOfAWallThatLeansOverTheFeet) {
    Course course;
    course.deck.fill({{-8, -1, -8}, {8, -1, 8}}, block("oak_planks"));
    course.deck.fill({{3, 0, -8}, {3, 3, 8}}, block("oak_planks"));
    course.deck.place({{}, glm::angleAxis(glm::radians(20.0), Vec3(0, 0, 1))});
    const VolumeSolid deck({deck_id, &course.deck});
    course.start(deck_id, {0.5, 0.2, 0.5});
    EXPECT_EQ(eye_clear_of(deck, course.walker.feet), eye_above(course.walker.feet));
    course.run(30, {.forward = 1});
    EXPECT_GT(course.deck.pose().to_grid(eye_above(course.walker.feet)).xyz.x, 3.0);
    EXPECT_NEAR(course.deck.pose().to_grid(eye_clear_of(deck, course.walker.feet)).xyz.x, 2.8, 0.03);
}

TEST(Walker, IsPushedAlongByAMovingWall) {
    Course course;
    course.world.fill({{-20, -1, -4}, {20, -1, 4}}, block("stone"));
    course.deck.fill({{-3, 0, -3}, {-2, 3, 3}}, block("stone"));
    course.start(VolumeId::world, {0.5, 0, 0.5});
    course.motion.linear = {4, 0, 0};
    course.run(40, {});
    EXPECT_TRUE(near(course.at(), {7.3, 0, 0.5}, 1e-4));
}

TEST(Walker, SwimsUpAndClimbsOutAtABank) {
    Course course;
    course.world.fill({{-10, -10, -4}, {5, -1, 4}}, water());
    course.world.fill({{6, -10, -4}, {30, -1, 4}}, block("stone"));
    course.start(VolumeId::world, {0, -5, 0});
    course.run(20, {});
    EXPECT_TRUE(course.walker.swimming);
    EXPECT_NEAR(course.walker.velocity.y, -0.8, 0.01);
    course.run(80, {.jump = true});
    EXPECT_GT(course.at().y + 1.62, 0.0) << "the eyes are above water";
    course.run(70, {.forward = 1, .jump = true});
    course.run(20, {});
    EXPECT_TRUE(course.walker.grounded);
    EXPECT_NEAR(course.at().y, 0.0, 1e-6);
}

}  // namespace unmoor::test
