#include "physics/scenes.hpp"
#include "server/event_queue.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

std::vector<Effect> effects_in(World& world) {
    std::vector<Effect> effects;
    for (const Event& event : take_events(world)) {
        if (const auto* made = std::get_if<EffectMade>(&event)) effects.push_back(made->effect);
    }
    return effects;
}

}  // namespace

TEST(Impacts, ALandingNamesThePlaceTheSpeedAndBothBlocks) {
    for (const int x : {3, 29'999'000}) {
        const auto world = make_world("flat");
        fill(*world, CellBox::at({x, -1, 7}), "bricks");
        const Group& crate = build(*world, CellBox::at({x, 3, 7}), "oak_planks");
        const std::vector<physics::Impact> impacts = impacts_of(*world, 100);
        ASSERT_EQ(impacts.size(), 1U) << "the bounce and the rest are no impacts";
        const physics::Impact& impact = impacts[0];
        EXPECT_EQ(impact.sides[0].owner, crate.record.id);
        EXPECT_EQ(impact.sides[0].block, block("oak_planks").state);
        EXPECT_EQ(impact.sides[1].owner, VolumeId::world);
        EXPECT_EQ(impact.sides[1].block, block("bricks").state);
        EXPECT_EQ(impact.sides[1].cell, (Cell{x, -1, 7}));
        EXPECT_TRUE(near(impact.point.xyz, {x + 0.5, 0, 7.5}, 0.02));
        EXPECT_TRUE(near(impact.normal, {0, 1, 0}, 1e-3));
        EXPECT_EQ(impact.outline.size(), 4U);
        // √(2 g h) is 7.67 m/s.
        EXPECT_NEAR(impact.speed, 7.67, 0.35);
        EXPECT_NEAR(impact.mass, 600.0, 1e-6);
    }
}

TEST(Impacts, ASweptBodyNamesTheBlockAtItsNose) {
    for (int start = 0; start < 6; ++start) {
        const auto world = make_world("void");
        fill(*world, {{30, -10, -10}, {30, 10, 20}}, "stone");
        Group& ram = spawn(*world, {{0, 0, 0}, {4, 0, 0}}, "oak_log", {.pose = {WorldPos(start * 0.4, 0, 0)}});
        ok(fill_cells(*world, ram.record.id, CellBox::at({4, 0, 0}), block("iron_block")));
        set_velocity(*world, ram, {{100, 0, 30}});
        const std::vector<physics::Impact> impacts = impacts_of(*world, 7);
        ASSERT_FALSE(impacts.empty()) << start;
        EXPECT_EQ(impacts[0].sides[0].cell, (Cell{4, 0, 0})) << start;
        EXPECT_EQ(impacts[0].sides[1].block, block("stone").state);
        EXPECT_NEAR(impacts[0].speed, 99.0, 1.0);
        EXPECT_NEAR(impacts[0].point.xyz.x, 30.0, 0.03);
    }
}

TEST(Impacts, TwoGroupsMeetAtTheirJointSpeedWithTheLighterFirst) {
    const auto world = make_world("void");
    const Group& iron = spawn(*world, one, "iron_block", {.pose = {WorldPos(0, 0, 0)}, .velocity = {{3, 0, 0}}});
    const Group& wood = spawn(*world, one, "oak_planks", {.pose = {WorldPos(2, 0, 0)}, .velocity = {{-2, 0, 0}}});
    const std::vector<physics::Impact> impacts = impacts_of(*world, 10);
    ASSERT_EQ(impacts.size(), 1U);
    EXPECT_EQ(impacts[0].sides[0].owner, wood.record.id);
    EXPECT_EQ(impacts[0].sides[1].owner, iron.record.id);
    EXPECT_TRUE(near(impacts[0].normal, {1, 0, 0}, 1e-3));
    EXPECT_NEAR(impacts[0].speed, 4.95, 0.05);
    EXPECT_NEAR(impacts[0].mass, 600.0 * 7800.0 / 8400.0, 1e-3);
}

TEST(Impacts, ATouchUnderAMetreASecondIsNone) {
    for (const double speed : {0.95, 1.05}) {
        const auto world = make_world("void");
        world->record.rules.set(rule::gravity, 0);
        fill(*world, CellBox::at({1, 0, 0}), "stone");
        spawn(*world, one, "stone", {.pose = {WorldPos(-0.1, 0, 0)}, .velocity = {{speed, 0, 0}}});
        EXPECT_EQ(impacts_of(*world, 10).size(), speed > 1.0 ? 1U : 0U);
    }
}

TEST(Impacts, RestingUnderAnyGravityAndSlidingAreNone) {
    const auto world = make_world("flat");
    Group& crate = build(*world, one, "oak_planks");
    set_velocity(*world, crate, {{10, 0, 3}});
    EXPECT_TRUE(impacts_of(*world, 50).empty());
    world->record.rules.set(rule::gravity, 10'000);
    EXPECT_TRUE(impacts_of(*world, 20).empty());
}

TEST(Impacts, APillarThatTopplesStrikesWithItsTop) {
    const auto world = make_world("flat");
    spawn(*world, {{0, 0, 0}, {0, 5, 0}}, "oak_log", {.pose = {WorldPos(8, 0, 8), glm::angleAxis(0.3, Vec3(0, 0, 1))}});
    const std::vector<physics::Impact> impacts = impacts_of(*world, 80);
    ASSERT_FALSE(impacts.empty());
    const physics::Impact hardest = std::ranges::max(impacts, {}, &physics::Impact::speed);
    EXPECT_EQ(hardest.sides[0].cell, (Cell{0, 5, 0}));
    // A thin rod's tip lands at √(3 g L), which is 13.3 m/s.
    EXPECT_NEAR(hardest.speed, 12.5, 1.5);
}

TEST(Impacts, ABodyIsQuietForFourTicksUnlessItIsHitHarder) {
    const auto heard_again = [](int wait, double speed) {
        const auto world = make_world("flat");
        world->record.rules.set(rule::gravity, 0);
        Group& crate = spawn(*world, one, "oak_planks", {.velocity = {{0, -2, 0}}});
        EXPECT_EQ(impacts_of(*world, 1).size(), 1U);
        set_velocity(*world, crate, {});
        step(*world, wait - 1);
        set_velocity(*world, crate, {{0, -speed, 0}});
        return !impacts_of(*world, 1).empty();
    };
    EXPECT_FALSE(heard_again(4, 2.9));
    EXPECT_TRUE(heard_again(4, 3.1));
    EXPECT_TRUE(heard_again(5, 2.0));
}

TEST(Impacts, AWideSlabReportsFourAtMost) {
    const auto world = make_world("flat");
    build(*world, {{0, 2, 0}, {47, 2, 47}}, "stone");
    EXPECT_EQ(impacts_of(*world, 30).size(), 4U);
}

TEST(Impacts, TheyAreTheSameWithAnyNumberOfThreads) {
    const auto listed = [](int threads) {
        const auto world = make_world("flat", {.threads = threads});
        for (int i = 0; i < 125; ++i) {
            const int layer = i / 25;
            const WorldPos at(i % 5 * 1.3 + layer * 0.3, 8 + layer * 1.6, i / 5 % 5 * 1.3);
            spawn(*world, one, i % 3 == 0 ? "ice" : "stone", {.pose = {at}, .velocity = {{}, {i % 3 * 0.5, 0, 0}}});
        }
        std::vector<std::string> lines;
        for (const physics::Impact& each : impacts_of(*world, 80)) {
            lines.push_back(
                text("{} {} {} {}", raw(each.sides[0].owner), raw(each.sides[1].owner), each.speed, each.point.xyz.x));
        }
        return lines;
    };
    const std::vector<std::string> alone = listed(1);
    EXPECT_GT(alone.size(), 125U);
    EXPECT_EQ(listed(4), alone);
}

TEST(Thuds, EachSideSoundsOfItsMaterialAndMassMakesItLouderDeeperAndDustier) {
    const auto drop = [](const CellBox& box, std::string_view what) {
        const auto world = unbreakable("void");
        queue_events(*world);
        fill(*world, {{0, -1, 0}, {7, -1, 7}}, "dirt");
        build(*world, box, what);
        step(*world, 18);
        return effects_in(*world);
    };
    const std::vector<Effect> light = drop(CellBox::at({2, 3, 2}), "oak_planks");
    const std::vector<Effect> heavy = drop({{2, 3, 2}, {3, 4, 3}}, "iron_block");
    ASSERT_EQ(light.size(), 2U);
    ASSERT_EQ(heavy.size(), 2U);
    EXPECT_EQ(light[0].sound.timbre, Timbre::wood);
    EXPECT_EQ(heavy[0].sound.timbre, Timbre::metal);
    EXPECT_EQ(light[1].sound.timbre, Timbre::soil);
    EXPECT_EQ(light[1].block, block("dirt").state);
    EXPECT_GT(heavy[1].sound.loudness, light[1].sound.loudness + 0.3);
    EXPECT_NEAR(heavy[1].sound.size, 3.966, 0.01) << "the cube root of 62.4 tonnes";
    EXPECT_GT(heavy[1].dust, 2 * light[1].dust);
    EXPECT_GT(heavy[1].dust, 5 * heavy[0].dust) << "iron sheds little";
}

TEST(Thuds, AKindHearsOfItsImpactsAndMaySoundAsItLikes) {
    std::vector<GroupEvent> heard;
    GroupKind bell("bell");
    bell.on_event = [&](World& /*world*/, const GroupEvent& event) {
        if (event.what == GroupEvent::What::impact) heard.push_back(event);
    };
    bell.thud = [](const BlockState& state, const physics::Impact& /*impact*/) {
        return state.type->name == "oak_planks" ? Thud{Timbre::glass, 7.0, 0.5, 1000} : Thud();
    };
    const auto world = make_world("flat", {.kinds = {bell}});
    queue_events(*world);
    const Group& group = spawn(*world, {{0, 0, 0}, {0, 1, 0}}, "oak_planks", {"bell", {WorldPos(4, 2, 4)}});
    step(*world, 30);
    ASSERT_EQ(heard.size(), 1U);
    EXPECT_EQ(heard[0].group, group.record.id);
    EXPECT_EQ(heard[0].other, VolumeId::world);
    EXPECT_EQ(heard[0].cells, std::vector<Cell>{Cell()});
    EXPECT_NEAR(heard[0].impact.value_or(physics::Impact()).speed, 6.26, 0.3);
    const std::vector<Effect> effects = effects_in(*world);
    ASSERT_EQ(effects.size(), 1U);
    EXPECT_EQ(effects[0].sound.timbre, Timbre::glass);
    EXPECT_EQ(effects[0].sound.loudness, 1.0F);
    EXPECT_EQ(effects[0].dust, 255);
}

}  // namespace unmoor::test
