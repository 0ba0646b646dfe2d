#include "model/dig.hpp"
#include "model/inventory.hpp"
#include "model/placement.hpp"
#include "model/pose_history.hpp"
#include "model/turning.hpp"
#include "support/basics.hpp"
#include "systems/blueprints/placement.hpp"
#include "voxel/grid.hpp"

namespace unmoor::test {
namespace {

/// What lands where, when a block is placed against a face of the cell at the origin.
std::string placed(const Grid& grid, const char* name, Face face, double height, Vec3 direction) {
    const auto plan =
        plan_placement(grid, *content().find_block(name), {{}, face, GridPos(0.5, height, 0.5), direction});
    if (plan.empty()) return "no room";
    return text("{} {} {} {}", plan[0].cell.x, plan[0].cell.y, plan[0].cell.z, content().describe(plan[0].value.state));
}

}  // namespace

TEST(Dig, AHandTakesTheTimeThatTheHardnessGives) {
    const auto ticks = [](const char* name) { return dig_ticks(content()[*content().find_block(name)]); };
    EXPECT_EQ(ticks("stone"), 150);
    EXPECT_EQ(ticks("oak_planks"), 60);
    EXPECT_EQ(ticks("grass_block"), 18);
    EXPECT_EQ(ticks("torch"), 0);
    EXPECT_EQ(ticks("bedrock"), std::nullopt);
}

TEST(Dig, ToolsTakeTheTimesOfTheRules) {
    const auto type = [](const char* name) { return content()[*content().find_block(name)]; };
    const auto tool = [](const char* name) { return content()[*content().find_item(name)]; };
    for (const auto& [name, milliseconds] :
         {std::pair("wooden_pickaxe", 1150), std::pair("stone_pickaxe", 600), std::pair("iron_pickaxe", 400),
          std::pair("diamond_pickaxe", 300), std::pair("golden_pickaxe", 200), std::pair("iron_sword", 1500),
          std::pair("diamond_axe", 7500)}) {
        EXPECT_EQ(dig_ticks(type("stone"), tool(name)), milliseconds / 50) << name;
    }
    // Iron ore has hardness 3 and needs stone; gold counts as wood.
    EXPECT_EQ(dig_ticks(type("iron_ore"), tool("golden_pickaxe")), 300);
    EXPECT_FALSE(can_harvest(type("iron_ore"), tool("golden_pickaxe")));
    EXPECT_TRUE(can_harvest(type("iron_ore"), tool("stone_pickaxe")));
    EXPECT_FALSE(can_harvest(type("stone"), tool("iron_sword")));
    BlockType capped = type("stone");
    capped.digging.best = Tier::stone;
    EXPECT_EQ(dig_ticks(capped, tool("diamond_pickaxe")), 12);
}

TEST(Turning, EveryStateTurnsAsItsBoxesDo) {
    for (size_t id = 0; id < content().state_count(); ++id) {
        const auto state = static_cast<StateId>(id);
        const StateId once = turned(content(), state, 1);
        ASSERT_EQ(turned(content(), once, 3), state) << content().describe(state);
        // Clockwise from above, north (-z) becomes east (+x).
        const glm::vec3 before = content()[state].geometry->centroid;
        ASSERT_TRUE(near(content()[once].geometry->centroid, {1.0F - before.z, before.y, before.x}, 1e-4))
            << content().describe(state);
    }
    EXPECT_EQ(turned(content(), block("rail[shape=north_east]").state, 1), block("rail[shape=south_east]").state);
    EXPECT_EQ(turned(content(), block("rail[shape=north_south]").state, 1), block("rail[shape=east_west]").state);
    EXPECT_EQ(turned(content(), block("oak_log[axis=x]").state, 1), block("oak_log[axis=z]").state);
}

TEST(Inventory, StacksFillBeforeEmptySlotsAndOverflowIsReturned) {
    const ItemId stone = *content().find_item("stone");
    const ItemId wand = *content().find_item("wand");
    Inventory inventory;
    inventory.slots[20] = {stone, 60};
    EXPECT_EQ(inventory.add(content(), stone, 10), 0);
    EXPECT_EQ(inventory.slots[20].count, 64);
    EXPECT_EQ(inventory.slots[0], (ItemStack{stone, 6}));
    EXPECT_EQ(inventory.room_for(content(), wand), 34);
    EXPECT_EQ(inventory.add(content(), wand, 40), 6);
    EXPECT_EQ(inventory.count(stone), 70);
}

TEST(Placement, TheClickAndTheViewGiveTheState) {
    Grid grid(content());
    grid.set({}, block("stone"));
    EXPECT_EQ(placed(grid, "oak_stairs", Face::up, 1.0, {0.9, -0.4, 0.1}),
              "0 1 0 oak_stairs[facing=east,half=bottom,shape=straight]");
    EXPECT_EQ(placed(grid, "oak_stairs", Face::south, 0.8, {0, 0, -1}),
              "0 0 1 oak_stairs[facing=north,half=top,shape=straight]");
    EXPECT_EQ(placed(grid, "oak_log", Face::west, 0.5, {1, 0, 0}), "-1 0 0 oak_log[axis=x]");
    EXPECT_EQ(placed(grid, "chest", Face::up, 1.0, {0, -0.5, 0.8}), "0 1 0 chest[facing=north]");
    EXPECT_EQ(placed(grid, "oak_fence", Face::east, 0.5, {-1, 0, 0}),
              "1 0 0 oak_fence[east=false,north=false,south=false,west=true]");
}

TEST(Placement, SlabsDoubleGrassGivesWayAndOtherBlocksDoNot) {
    Grid grid(content());
    grid.set({}, block("oak_slab"));
    EXPECT_EQ(placed(grid, "oak_slab", Face::up, 0.5, {0, -1, 0}), "0 0 0 oak_slab[type=double]");
    EXPECT_EQ(placed(grid, "stone_slab", Face::up, 0.5, {0, -1, 0}), "0 1 0 stone_slab[type=bottom]");
    grid.set({0, 1, 0}, block("torch"));
    EXPECT_EQ(placed(grid, "stone", Face::up, 0.5, {0, -1, 0}), "no room");
    grid.set({}, block("short_grass"));
    EXPECT_EQ(placed(grid, "stone", Face::east, 0.5, {-1, 0, 0}), "0 0 0 stone");
}

TEST(PoseHistory, AGroupThatRestedDoesNotStartMovingEarly) {
    PoseHistory history;
    history.add(10, {WorldPos(0, 0, 0)});
    history.add(50, {WorldPos(4, 0, 0)});
    EXPECT_EQ(history.at(5.0, {}).origin.xyz.x, 0.0);
    EXPECT_EQ(history.at(48.0, {}).origin.xyz.x, 0.0);
    EXPECT_DOUBLE_EQ(history.at(49.25, {}).origin.xyz.x, 1.0);
    EXPECT_EQ(history.at(60.0, {}).origin.xyz.x, 4.0);
}

}  // namespace unmoor::test
