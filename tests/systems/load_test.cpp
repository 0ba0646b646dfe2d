#include "model/stress_view.hpp"
#include "support/trials.hpp"
#include "systems/structure/state.hpp"
#include "world/assemble.hpp"
#include "world/players.hpp"

namespace unmoor::test {
namespace {

/// A stone beam that reaches 6 blocks out of an iron pier. Its last block, at (5, 5, 0), bears 13.96 t.
void fill_cantilever(World& world) {
    fill(world, {{-5, 0, -2}, {-1, 5, 2}}, "iron_block");
    fill(world, {{0, 5, 0}, {5, 5, 0}}, "stone");
}

}  // namespace

TEST(Load, AGroupOfAnOlderSaveBearsWhatItWasSavedWithAndNoMore) {
    const auto world = make_world("flat");
    fill_cantilever(*world);
    Group& beam = world->groups.at(ok(assemble(*world, CellBox{{-5, 0, -2}, {5, 5, 2}}, {})));
    const i64 blocks = beam.grid.block_count();
    step(*world, 100);
    beam.get<LoadState>().counts_loads = false;
    build(*world, {{5, 6, 0}, {5, 7, 0}}, "gold_block");
    step(*world, 300);
    ASSERT_EQ(beam.grid.block_count(), blocks);
    build(*world, {{5, 8, 0}, {5, 10, 0}}, "gold_block");
    step(*world, 300);
    EXPECT_LT(beam.grid.block_count(), blocks);
}

TEST(Load, AGaugeShowsTheStrainOfABeamWhileItIsHeld) {
    const auto world = make_world("flat");
    fill_cantilever(*world);
    Actor& player = *ok(enroll_player(*world, "surveyor"));
    ok(connect_player(*world, player, 32));
    player.record.inventory.held() = {content().find_item("stress_gauge").value_or(ItemId()), 1};
    step(*world, 15);
    const StressView view = player.get<StressView>();
    std::map<Cell, int> percents;
    for (size_t index = 0; index < view.size(); ++index) percents[view[index].cell] = view[index].percent;
    // 2.4 t × 6² ÷ 2, of 120 t·m.
    EXPECT_NEAR((percents[{0, 5, 0}]), 36, 1);
    EXPECT_FALSE(percents.contains({0, -1, 0}));

    player.record.inventory.held() = {};
    step(*world, 1);
    EXPECT_EQ(player.find<StressView>(), nullptr);
}

}  // namespace unmoor::test
