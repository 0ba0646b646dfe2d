#include "physics/scenes.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"

namespace unmoor::test {
namespace {

double slid(std::string_view what, std::string_view floor, double speed) {
    const auto world = make_world("void");
    fill(*world, {{0, -1, 0}, {63, -1, 7}}, floor);
    Group& sled = build(*world, {{2, 0, 2}, {5, 0, 5}}, what);
    step(*world, 10);
    return slide(*world, sled, {speed, 0, 0}, 200).distance;
}

}  // namespace

TEST(Friction, IceIsSlipperyOnEitherSideAndHoneyIsSticky) {
    EXPECT_NEAR(slid("stone", "stone", 5), stopping_distance(5, 0.6), 0.1);
    EXPECT_NEAR(slid("stone", "ice", 3), stopping_distance(3, 0.03), 0.1);
    EXPECT_NEAR(slid("ice", "stone", 3), stopping_distance(3, 0.03), 0.1);
    EXPECT_NEAR(slid("ice", "ice", 3), stopping_distance(3, 0.03), 0.1);
    EXPECT_NEAR(slid("stone", "honey_block", 5), stopping_distance(5, 1.5), 0.1);
}

TEST(Friction, ItIsThatOfTheBlocksThatTouch) {
    for (const bool on_deck : {false, true}) {
        const auto world = make_world("void");
        const CellBox floor{{0, -1, 0}, {31, -1, 7}};
        fill(*world, floor, "stone");
        fill(*world, {{0, -1, 3}, {31, -1, 3}}, "ice");
        if (on_deck) drive(*world, world->groups.at(ok(assemble(*world, floor, {}))), Velocity());
        Group& on_ice = build(*world, CellBox::at({1, 0, 3}), "stone");
        Group& beside = build(*world, CellBox::at({4, 0, 4}), "stone");
        step(*world, 10);
        EXPECT_NEAR(slide(*world, beside, {3, 0, 0}, 40).distance, stopping_distance(3, 0.6), 0.1);
        EXPECT_NEAR(slide(*world, on_ice, {3, 0, 0}, 200).distance, stopping_distance(3, 0.03), 0.15);
    }
    for (const int icy_layer : {0, 1}) {
        const auto world = make_world("flat");
        Group& sled = build(*world, {{0, 0, 0}, {3, 1, 3}}, "oak_planks");
        ok(fill_cells(*world, sled.record.id, {{0, icy_layer, 0}, {3, icy_layer, 3}}, block("ice")));
        step(*world, 10);
        EXPECT_NEAR(slide(*world, sled, {3, 0, 0}, 200).distance, stopping_distance(3, icy_layer == 0 ? 0.03 : 0.6),
                    0.15);
    }
}

TEST(Friction, AFreshPieceSlidesForFortyTicksAndThenGrips) {
    const auto world = make_world("flat");
    Group& piece = spawn(*world, one, "stone", {.velocity = {{3, 0, 0}}, .slippery = true});
    step(*world, 40);
    // (v + μ g / c) e^(-c t) - μ g / c, with μ = 0.05.
    EXPECT_NEAR(piece.record.velocity.linear.x, 1.781, 0.02);
    step(*world, 1);
    EXPECT_NEAR(piece.record.velocity.linear.x, 1.781 - 0.6 * 9.81 / 20, 0.03);
}

TEST(Leaves, ATreeFallsThroughThemAndNotThroughLogs) {
    const auto rests_at = [](const std::string& kind, std::string_view heart, double speed) {
        const auto world = make_world("flat");
        fill(*world, {{-3, 3, -3}, {3, 6, 3}}, "oak_leaves[persistent=true]");
        fill(*world, {{-1, 4, -1}, {1, 4, 1}}, heart);
        const Group& log = spawn(*world, one, "oak_log", {kind, {WorldPos(0, 9, 0)}, {{0, -speed, 0}}});
        step(*world, 100);
        return log.center().xyz.y;
    };
    for (const double speed : {0.0, 30.0}) {
        EXPECT_NEAR(rests_at("tree", "oak_leaves[persistent=true]", speed), 0.5, 0.03);
        EXPECT_NEAR(rests_at("tree", "oak_log", speed), 5.5, 0.03) << "a face under leaves is no seam to a tree";
        EXPECT_NEAR(rests_at("build", "oak_log", speed), 7.5, 0.03);
    }
}

TEST(Leaves, ALogThatItsOwnSoftLeavesCoverStillRestsOnTheGround) {
    const auto world = make_world("flat");
    Grid grid(content());
    grid.fill({{-1, -1, -1}, {10, 1, 1}}, block("oak_leaves[persistent=true]"));
    grid.fill({{0, 0, 0}, {9, 0, 0}}, block("oak_log"));
    const Group& tree = world->groups.at(ok(add_group(*world, std::move(grid), {"tree", {WorldPos(0, 1.5, 0)}})));
    step(*world, 100);
    EXPECT_NEAR(tree.center().xyz.y, 0.5, 0.025);
    EXPECT_TRUE(tree.record.asleep);
}

TEST(Seams, NothingCatchesOnALevelFloorOfAnyBlocks) {
    struct Floor {
        std::vector<const char*> blocks;
        double height;
    };
    const std::vector<Floor> floors{
        {{"stone", "stone_slab[type=top]", "oak_stairs[half=top,facing=east]", "oak_stairs[half=top,facing=north]",
          "oak_trapdoor[half=top]", "oak_leaves[persistent=true]"},
         1.0},
        {{"stone_slab", "oak_slab"}, 0.5},
        {{"dirt_path"}, 15.0 / 16},
        {{"white_carpet", "red_carpet"}, 1.0 / 16}};
    for (size_t run = 0; run < floors.size() * 12; ++run) {
        const Floor& floor = floors[run / 12];
        Random random(run);
        const int x = run % 4 == 3 ? 29'999'000 : 0;
        const auto world = make_world("void");
        const CellBox area{{x + 8, 0, 8}, {x + 27, 0, 27}};
        fill(*world, {area.min - Int3(0, 1, 0), area.max - Int3(0, 1, 0)}, "stone");
        for (const Cell cell : area) fill(*world, CellBox::at(cell), floor.blocks[random.next() % floor.blocks.size()]);
        if (run % 2 == 1) drive(*world, world->groups.at(ok(assemble(*world, area.grown(1), {}))), Velocity());
        const Quat turn = glm::angleAxis(run % 3 == 0 ? 0.0 : random.unit(), Vec3(0, 1, 0));
        const double heading = run % 3 == 0 ? 0.0 : random.unit() * 1.5;
        const auto slide_from = [&](WorldPos start) {
            // The wide one has seams of its own.
            const CellBox box = run % 6 < 3 ? one : CellBox{{-1, 0, -1}, {1, 0, 0}};
            Group& sled = spawn(*world, box, "oak_planks", {.pose = {start, turn}});
            step(*world, 20);
            return slide(*world, sled, Vec3(std::cos(heading), 0, std::sin(heading)) * 11.0, 50);
        };
        const Slide result = slide_from(WorldPos(x + 12, floor.height, 12));
        // A sled that is askew slides up to 8% further than the formula says, so its twin on one box is the measure.
        fill(*world, {{64, 0, 64}, {79, 0, 79}}, "stone");
        EXPECT_NEAR(result.distance, slide_from(WorldPos(67, 1, 67)).distance, 0.4) << run;
        EXPECT_GT(result.distance, stopping_distance(11, 0.6) - 0.4) << run;
        EXPECT_LT(result.worst_tilt, 3.0) << run;
    }
}

TEST(Seams, NothingCatchesAtSweepingSpeedsOrAlongAWall) {
    for (int run = 0; run < 16; ++run) {
        const auto world = make_world("void");
        fill(*world, {{0, -1, 0}, {150, -1, 7}}, "ice");
        fill(*world, {{0, 0, 0}, {150, 2, 1}}, "ice");
        Group& sled = spawn(*world, run % 2 == 0 ? one : CellBox{{-1, 0, 0}, {1, 0, 1}},
                            run % 4 < 2 ? "stone" : "stone_slab", {.pose = {WorldPos(3.3, 0, 2.05)}});
        step(*world, 20);
        const double speed = 8.0 + 7.0 * run;
        const Slide result = slide(*world, sled, {speed, 0, -0.5}, 20);
        // In a second, damping takes 2.5% and friction 0.15 m.
        EXPECT_NEAR(result.distance, speed * 0.975 - 0.15, 0.01 * speed) << run;
        EXPECT_LT(result.worst_tilt, 3.0) << run;
    }
}

TEST(Seams, ARealStepStillStopsABlock) {
    const auto world = make_world("flat");
    fill(*world, {{4, 0, -3}, {9, 0, 3}}, "stone_slab");
    Group& sled = build(*world, {{0, 0, 0}, {2, 0, 1}}, "stone");
    EXPECT_NEAR(slide(*world, sled, {5, 0, 0}, 40).distance, 1.0, 0.1);
}

}  // namespace unmoor::test
