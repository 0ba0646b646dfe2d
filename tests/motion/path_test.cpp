#include "motion/path.hpp"

#include "support/basics.hpp"
#include "voxel/grid.hpp"

namespace unmoor::test {
namespace {

/// A floor with a wall across it at x = 5, and a walk from one side to the other.
class Paths : public testing::Test {
protected:
    Paths() {
        grid.fill({{0, 0, 0}, {10, 0, 10}}, block("stone"));
        grid.fill({{5, 1, 0}, {5, 3, 10}}, block("stone"));
    }
    std::vector<GridPos> path(double height = 1.8) const {
        return find_path(grid, {1.5, 1, 1.5}, goal, {.height = height});
    }
    bool arrives(double height = 1.8) const { return !path(height).empty() && path(height).back() == goal; }

    Grid grid{content()};
    GridPos goal{9.5, 1, 1.5};
};

}  // namespace

TEST_F(Paths, AWallIsApproachedAndAGapIsFoundIfItIsHighEnough) {
    EXPECT_EQ(path().back(), GridPos(4.5, 1, 1.5));
    grid.set({5, 1, 8}, {});
    EXPECT_FALSE(arrives());
    EXPECT_TRUE(arrives(0.9));
    grid.set({5, 2, 8}, {});
    EXPECT_TRUE(arrives());
    // Three diagonal and four straight steps to the gap, two through it, and seven back.
    EXPECT_EQ(path().size(), 16U);
}

TEST_F(Paths, OneBlockIsJumpedAndAFenceOrAShutDoorIsNot) {
    grid.fill({{5, 2, 4}, {5, 3, 4}}, {});
    EXPECT_TRUE(arrives());
    grid.set({5, 1, 4}, block("oak_fence"));
    EXPECT_FALSE(arrives());
    grid.set({5, 3, 4}, block("stone"));
    for (const char* open : {"false", "true"}) {
        grid.set({5, 1, 4}, block(text("oak_door[facing=east,open={}]", open)));
        grid.set({5, 2, 4}, block(text("oak_door[facing=east,half=upper,open={}]", open)));
        EXPECT_EQ(arrives(), open == std::string("true"));
    }
}

TEST_F(Paths, FireAndHolesAreKeptOutOf) {
    grid.fill({{5, 1, 4}, {5, 3, 4}}, {});
    grid.set({5, 1, 4}, block("campfire"));
    EXPECT_FALSE(arrives());
    grid.fill({{5, 0, 4}, {5, 1, 4}}, {});
    EXPECT_FALSE(arrives());
}

}  // namespace unmoor::test
