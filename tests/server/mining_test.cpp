#include "render/cracks.hpp"
#include "support/line.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/players.hpp"

namespace unmoor::test {
namespace {

/// A player at one end of a floor, in the world and on a group that moves, with a block at eye level.
class Mining : public testing::TestWithParam<std::string>, protected Line {
protected:
    static constexpr CellBox box{{0, 0, 0}, {12, 2, 0}};
    static constexpr Cell target{3, 2, 0};

    Mining() : Line("void", 200) {
        fill(world, {{0, 0, 0}, {12, 0, 0}}, "stone");
        fill(world, {{3, 1, 0}, target}, "dirt");
        if (GetParam() == "Deck") {
            volume = ok(assemble(world, box, {}));
            drive(world, world.groups.at(volume), Velocity{{2, 0, 1}});
        }
        put({0.5, 1, 0.5});
        run(30);
        client.set_look({-1.5707963267948966, 0.0});
    }

    bool client_has(Cell cell) const { return client.replica()->find_volume(volume)->block(cell) != StateId::air; }
    bool server_has(Cell cell) const { return world.find_volume(volume)->block(cell) != StateId::air; }
    /// Dirt takes 15 ticks by hand.
    void dig_through() {
        controls.attack = true;
        run(14);
        EXPECT_TRUE(client_has(target));
        run(1);
        controls.attack = false;
    }
    void claim(VolumeId in, Cell cell, int ticks) {
        client.send(protocol::Dig{in, cell, false});
        run(ticks);
        client.send(protocol::Dig{in, cell, true});
        run(5);
    }

    VolumeId volume = VolumeId::world;
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(, Mining, testing::Values("World", "Deck"), [](const auto& each) { return each.param; });

TEST_P(Mining, TheBlockGoesAtOnceOnTheClientAndStaysGone) {
    dig_through();
    EXPECT_TRUE(server_has(target));
    // News of its surroundings, from before the server knew, does not bring it back.
    world.emit(CellsChanged{volume, box});
    for (int tick = 0; tick < 40; ++tick, run(1)) ASSERT_FALSE(client_has(target)) << tick;
    EXPECT_FALSE(server_has(target));
}

TEST_P(Mining, ARefusedBlockIsBackAfter30Ticks) {
    // Both messages arrive together, which is too fast.
    stall_up = true;
    dig_through();
    run(3);
    stall_up = false;
    run(26);
    EXPECT_FALSE(client_has(target));
    run(1);
    EXPECT_EQ(client.replica()->find_volume(volume)->block(target), block("dirt").state);
    EXPECT_TRUE(server_has(target));
}

TEST_P(Mining, TakesHalfTheTime) {
    claim(volume, {2, 0, 0}, 74);
    EXPECT_TRUE(server_has({2, 0, 0}));
    ok(fill_cells(world, volume, CellBox::at({1, 1, 0}), block("stone")));
    claim(volume, {1, 1, 0}, 75);
    EXPECT_FALSE(server_has({1, 1, 0}));
}

TEST_P(Mining, ReachesSevenAndAHalfBlocks) {
    set_mode(ann, GameMode::creative);
    ok(fill_cells(world, volume, {{8, 1, 0}, {8, 2, 0}}, block("stone")));
    for (const double x : {0.45, 0.55}) {
        place_actor(world, ann, {volume, {x, 1, 0.5}});
        run(10);
        claim(volume, {8, 2, 0}, 0);
        EXPECT_EQ(server_has({8, 2, 0}), x < 0.5);
    }
}

TEST_P(Mining, MessagesFollowABlockThatHasMoved) {
    ok(fill_cells(world, volume, CellBox::at({4, 1, 0}), block("oak_trapdoor[open=false]")));
    client.send(protocol::Dig{volume, target, false});
    run(10);
    // The part with the blocks comes loose, or breaks off.
    if (volume == VolumeId::world) {
        ok(assemble(world, CellBox{{2, 0, 0}, {4, 2, 0}}, {}));
    } else {
        ok(fill_cells(world, volume, {{5, 0, 0}, {12, 0, 0}}, {}));
        ok(fill_cells(world, volume, {{-9, 0, 0}, {0, 0, 0}}, block("stone")));
        ok(fill_cells(world, volume, CellBox::at({1, 0, 0}), {}));
    }
    Group& piece = world.groups.at(world.groups.rbegin()->first);
    ASSERT_NE(piece.record.id, volume);
    drive(world, piece, piece.record.velocity);
    const Int3 shift(volume == VolumeId::world ? -2 : 0, 0, 0);
    client.send(protocol::Dig{volume, target, true});
    client.send(protocol::Use{volume, {{4, 1, 0}, Face::up, {4.5, 1.2, 0.5}, {1, 0, 0}}});
    run(5);
    EXPECT_EQ(piece.grid.block(target + shift), StateId::air);
    EXPECT_EQ(piece.grid.block(Cell{4, 1, 0} + shift), block("oak_trapdoor[open=true]").state);
}

TEST(Cracks, GrowInTenStagesAndKeepToTheBlocksBoxes) {
    EXPECT_EQ(crack_stage(0.09), 0);
    EXPECT_EQ(crack_stage(0.11), 1);
    EXPECT_EQ(crack_stage(1.0), 9);
    const auto& slab = content()[block("stone_slab").state].geometry->picking;
    size_t before = 0;
    for (int stage = 0; stage < crack_stages; ++stage) {
        const std::vector<GridPos> gaps = mesh_cracks(slab, {5, 6, 7}, stage).gaps;
        EXPECT_GT(gaps.size(), std::exchange(before, gaps.size()));
        const GridBounds box{{5, 6, 7}, {6, 6.5, 8}};
        for (size_t i = 0; i < gaps.size(); i += 3) {
            ASSERT_TRUE(box.grown(0.01).contains(gaps[i]) && !box.contains(gaps[i]));
            ASSERT_GT(glm::dot(glm::cross(gaps[i + 1] - gaps[i], gaps[i + 2] - gaps[i]), gaps[i] - box.center()), 0.0);
        }
    }
}

}  // namespace unmoor::test
