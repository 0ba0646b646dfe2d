#include "render/lamp_links.hpp"
#include "render/resting_shades.hpp"
#include "support/line.hpp"
#include "systems/creatures/spawning.hpp"
#include "systems/drag/drag.hpp"
#include "world/groups.hpp"

namespace unmoor::test {
namespace {

class LightLinks : public testing::Test, public Line {
protected:
    LightLinks() : Line("flat", 0) {
        world.record.rules.set(rule::mob_spawning, 0);
        put({0.5, 0.0, 0.5});
        run(5);
    }

    bool is_shaded_after(int ticks) {
        run(ticks);
        changed = shades.update(*client.replica(), {}, 100.0, workers, true);
        return !shades.over({{-40, -1, -40}, {40, -1, 40}}).empty();
    }

    std::vector<TileKey> relinked_after(int ticks) {
        run(ticks);
        return lamps.update(*client.replica(), {}, 100.0);
    }

    JobPool workers{0};
    RestingShades shades;
    std::vector<CellBox> changed;
    LampLinks lamps;
};

}  // namespace

TEST_F(LightLinks, AGroupCastsShadeOnceItHasBeenStillForASecondAndIsNotHeld) {
    Group& slab = build(world, {{2, 0, 2}, {4, 0, 4}}, "oak_planks");
    EXPECT_FALSE(is_shaded_after(15));
    EXPECT_TRUE(is_shaded_after(15));
    EXPECT_EQ(changed.front(), (CellBox{{2, 0, 2}, {4, 0, 4}}));
    EXPECT_TRUE(is_shaded_after(5));
    EXPECT_TRUE(changed.empty()) << "nothing is meshed again while it lies there";

    drive(world, slab, Velocity{{}, {0, 2, 0}});
    EXPECT_FALSE(is_shaded_after(6));
    EXPECT_FALSE(changed.empty());
    drive(world, slab, std::nullopt);
    EXPECT_TRUE(is_shaded_after(60));

    server.admission.settings.everyone_is_operator = true;
    ann.get<DragState>().on = true;
    ok(grab(world, ann, slab.record.id, {1.5, 0.5, 1.5}));
    EXPECT_FALSE(is_shaded_after(120));
    release(world, ann, false);
    EXPECT_TRUE(is_shaded_after(100));
}

TEST_F(LightLinks, LampsReachTheTilesNearThemAndOnlyARealMoveLightsThoseAgain) {
    Group& raft = build(world, {{8, 20, 14}, {13, 20, 19}}, "oak_planks");
    drive(world, raft, Velocity());
    const TileKey aboard{raft.record.id, {}};
    EXPECT_TRUE(relinked_after(3).empty());

    lamps.set_lamps(aboard, {{{5, 0, 2}, Light::of(0, 9, 9, 9)}});
    EXPECT_EQ(relinked_after(1), (std::vector<TileKey>{{VolumeId::world, {0, 0, 0}}}));
    EXPECT_EQ(
        lamps.emitters_of(*client.replica(), {VolumeId::world, {}}, cells_of(SectionPos{})).at(0).lamps.at(0).cell,
        (Cell{13, 20, 16}));
    drive(world, raft, Velocity{{0.2, 0, 0}});
    EXPECT_TRUE(relinked_after(20).empty());
    drive(world, raft, Velocity{{12, 0, 0}});
    EXPECT_EQ(relinked_after(24), (std::vector<TileKey>{{VolumeId::world, {0, 0, 0}}, {VolumeId::world, {1, 0, 0}}}));

    lamps.set_lamps(aboard, {});
    lamps.set_lamps({VolumeId::world, {0, 0, 0}}, {{{25, 24, 16}, Light::of(0, 15, 15, 15)}});
    EXPECT_EQ(std::ranges::count(relinked_after(0), aboard), 1);
    EXPECT_TRUE(lamps.emitters_of(*client.replica(), {VolumeId::world, {}}, cells_of(SectionPos{})).empty());
    lamps.world_changed(CellBox::at({25, 23, 16}));
    EXPECT_EQ(relinked_after(0), std::vector{aboard});
}

}  // namespace unmoor::test
