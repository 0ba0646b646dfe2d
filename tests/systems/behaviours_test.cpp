#include "support/worlds.hpp"
#include "systems/actions/actions.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/players.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

constexpr Vec3 north(0, 0, -1);
constexpr Vec3 eastward(1, 0, 0);
constexpr Vec3 west(-1, 0, 0);

/// Each test here runs on a floor of the world, and on the same floor as a group.
class Behaviours : public testing::TestWithParam<std::string> {
protected:
    Behaviours() {
        const CellBox floor{{0, 0, 0}, {40, 0, 8}};
        fill(*world, floor, "stone");
        if (GetParam() == "Group") id = ok(assemble(*world, floor, {}));
    }

    Result<> click(Cell cell, Vec3 looking = north, bool sneaking = false) {
        return use_block(*world, player, id, {cell, Face::up, center_of(cell) + Vec3(0, 0.5, 0), looking}, sneaking);
    }
    /// On the floor, at x and z.
    Result<> place(const char* name, int x, int z, Vec3 looking = north) {
        player.record.inventory.slots[0] = {*content().find_item(name), 1};
        return click({x, 0, z}, looking);
    }
    StateId at(Cell cell) const { return world->find_volume(id)->block(cell); }
    std::string_view property(Cell cell, const char* name) const { return content().property(at(cell), name); }

    std::unique_ptr<World> world = make_world("void");
    Actor& player = *ok(enroll_player(*world, "ann"));
    VolumeId id = VolumeId::world;
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(, Behaviours, testing::Values("World", "Group"), [](const auto& each) { return each.param; });

TEST_P(Behaviours, ADoorIsPlacedOpenedAndBrokenAsOne) {
    ok(place("oak_door", 4, 4, eastward));
    EXPECT_EQ(at({4, 2, 4}), block("oak_door[facing=east,half=upper]").state);
    for (const auto& [half, open] : {std::pair(2, "true"), std::pair(1, "false")}) {
        ok(click({4, half, 4}));
        EXPECT_EQ(property({4, 1, 4}, "open"), open);
        EXPECT_EQ(property({4, 2, 4}, "open"), open);
    }
    ok(break_block(*world, player, id, {4, 2, 4}));
    EXPECT_EQ(at({4, 1, 4}), StateId::air);
    ASSERT_EQ(world->entities.size(), 1U);
    EXPECT_EQ(world->entities.begin()->second.record.stack, (ItemStack{*content().find_item("oak_door"), 1}));
}

TEST_P(Behaviours, ADoorNeedsRoomForBothHalves) {
    ok(fill_cells(*world, id, CellBox::at({4, 2, 4}), block("glass")));
    EXPECT_TRUE(fails_with(place("oak_door", 4, 4), "no room"));
    ok(connect_player(*world, player, 32));
    place_actor(*world, player, {id, GridPos(6.5, 2.2, 4.9)});
    EXPECT_TRUE(fails_with(place("oak_door", 6, 4), "ann is in the way"));
    EXPECT_EQ(at({4, 1, 4}), StateId::air);
    EXPECT_EQ(at({6, 1, 4}), StateId::air);
    EXPECT_EQ(player.record.inventory.held().count, 1);
}

TEST_P(Behaviours, UsingComesBeforePlacingUnlessSneaking) {
    ok(place("oak_trapdoor", 4, 4));
    player.record.inventory.slots[0] = {*content().find_item("glass"), 1};
    ok(click({4, 1, 4}));
    EXPECT_EQ(property({4, 1, 4}, "open"), "true");
    EXPECT_EQ(at({4, 2, 4}), StateId::air);
    ok(click({4, 1, 4}, north, true));
    EXPECT_EQ(property({4, 1, 4}, "open"), "true");
    EXPECT_EQ(at({4, 2, 4}), block("glass").state);
}

TEST_P(Behaviours, StairsTurnCornersAndStraightenAgain) {
    // Rising to the north, with stairs that rise to the west behind: only the north-west quarter stays high.
    ok(place("oak_stairs", 4, 4, north));
    ok(place("stone_stairs", 4, 3, west));
    EXPECT_EQ(content()[at({4, 1, 4})].geometry->collision.back(), (BlockBox{{0, 0.5F, 0}, {0.5F, 1, 0.5F}}));
    ok(break_block(*world, player, id, {4, 1, 3}));
    EXPECT_EQ(property({4, 1, 4}, "shape"), "straight");

    ok(place("oak_stairs", 4, 5, eastward));
    EXPECT_EQ(property({4, 1, 4}, "shape"), "inner_right");
    ok(place("oak_stairs", 5, 4, north));
    EXPECT_EQ(property({4, 1, 4}, "shape"), "straight") << "it is now part of a run";
}

TEST_P(Behaviours, AFenceJoinsAGateAndAWallAcrossASectionBorder) {
    ok(place("oak_fence", 31, 4));
    ok(place("oak_fence_gate", 32, 4));
    ok(place("stone", 31, 3));
    ok(place("oak_slab", 31, 5));
    EXPECT_EQ(at({31, 1, 4}), block("oak_fence[east=true,north=true]").state);
}

TEST(Breaking, TheSeaClosesWhereABlockWasAndNotOverADryOne) {
    const auto world = make_world("ocean");
    Actor& player = *ok(enroll_player(*world, "ann"));
    fill(*world, {{0, -2, 0}, {0, 0, 0}}, "dirt");
    for (const int y : {0, -1, -2}) {
        ok(break_block(*world, player, VolumeId::world, {0, y, 0}));
        step(*world, 10);
        EXPECT_EQ(world->terrain.value({0, y, 0}), y < 0 ? water() : CellValue());
    }
    EXPECT_EQ(ok(light_at(*world, VolumeId::world, {0, -2, 0})).sky(), 13);
}

TEST(Breaking, AGroupThatIsOnlyADoorGoesWithIt) {
    const auto world = make_world("void");
    fill(*world, CellBox::at({0, 0, 0}), "oak_door");
    fill(*world, CellBox::at({0, 1, 0}), "oak_door[half=upper]");
    const VolumeId door = ok(assemble(*world, {{0, 0, 0}, {0, 1, 0}}, {}));
    ok(break_block(*world, *ok(enroll_player(*world, "ann")), door, {0, 0, 0}));
    EXPECT_TRUE(world->groups.empty());
}

}  // namespace unmoor::test
