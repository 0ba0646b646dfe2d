#include "systems/hulls/swell.hpp"
#include "server/event_queue.hpp"
#include "support/hulls.hpp"
#include "systems/fluids/fluid_probe.hpp"
#include "systems/hulls/immersion.hpp"
#include "systems/hulls/pouring.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/groups.hpp"
#include "world/moments.hpp"
#include "world/players.hpp"
#include "world/streaming.hpp"
#include "world/world.hpp"

// What waves, currents and lava do to groups.
namespace unmoor::test {
namespace {

Actor& watcher(World& world, WorldPos at) {
    Actor& player = *ok(enroll_player(world, "ann"));
    ok(connect_player(world, player, 32));
    player.record.mode = GameMode::creative;
    place_actor(world, player, footing_at(world, at));
    return player;
}

/// From its lowest to its highest over half a minute.
double heave_of(World& world, const Group& group) {
    std::vector<double> heights;
    for (int tick = 0; tick < 600; ++tick) {
        step(world, 1);
        heights.push_back(group.center().xyz.y);
    }
    return std::ranges::max(heights) - std::ranges::min(heights);
}

int splashes(World& world) {
    return static_cast<int>(std::ranges::count_if(take_events(world), [](const Event& event) {
        const auto* made = std::get_if<EffectMade>(&event);
        return made && made->effect.sound.what == Sound::What::splash && made->effect.dust > 0;
    }));
}

}  // namespace

TEST(Swell, ABuildSwaysALittleWhileAPlayerIsWithin64Blocks) {
    const auto world = make_world("ocean");
    const Group& raft = build(*world, {{0, 0, 0}, {3, 0, 3}}, "oak_planks");
    Actor& ann = watcher(*world, {69, 0, 2});
    step(*world, 400);
    EXPECT_TRUE(raft.record.asleep);
    const WorldPos rest = raft.center();

    place_actor(*world, ann, footing_at(*world, {67, 0, 2}));
    step(*world, 100);
    const double heave = heave_of(*world, raft);
    EXPECT_GT(heave, 0.08);
    EXPECT_LT(heave, 0.2) << "0.1 each way";
    EXPECT_FALSE(raft.record.asleep);
    EXPECT_TRUE(raft.bobbing);
    EXPECT_TRUE(near(raft.center().xyz, rest.xyz, 0.1)) << "it does not drift";

    disconnect_player(*world, ann);
    step(*world, 400);
    EXPECT_TRUE(raft.record.asleep);
}

TEST(Swell, RollsAndTurnsALongBlockThatFloatsAndCountsAsRest) {
    std::vector<GroupEvent::What> heard;
    GroupKind kind = core_group_kinds().front();
    kind.name = "test:float";
    kind.on_event = [&](World& /*world*/, const GroupEvent& event) { heard.push_back(event.what); };
    const auto world = make_world("ocean", {.kinds = {kind}});
    fill(*world, {{0, 0, 0}, {9, 0, 2}}, "stone");
    const VolumeId id =
        ok(assemble(*world, CellBox{{0, 0, 0}, {9, 0, 2}}, {.kind = kind.name, .flags = {.floats = true}}));
    const Group& beam = world->groups.at(id);
    step(*world, 300);
    Vec3 fastest(0.0);
    for (int tick = 0; tick < 300; ++tick) {
        step(*world, 1);
        fastest = glm::max(fastest, glm::abs(beam.record.velocity.spin));
    }
    EXPECT_TRUE(glm::all(glm::greaterThan(fastest, Vec3(2e-4))));
    EXPECT_NEAR(draught(beam), 0.6, 0.1);
    EXPECT_FALSE(beam.record.asleep);
    EXPECT_EQ(std::ranges::count(heard, GroupEvent::What::settle), 1);
}

TEST(Splashes, NeedTwoMetresASecondAndComeAtMostEveryEightTicks) {
    for (const double speed : {1.9, 2.1, 12.0}) {
        const auto world = make_world("ocean");
        world->record.rules.set(rule::gravity, 0);
        queue_events(*world);
        Group& post = build(*world, {{0, 0, 0}, {0, 19, 0}}, "iron_block");
        std::vector<int> ticks;
        for (int tick = 0; tick < 20; ++tick) {
            set_velocity(*world, post, {{0, -speed, 0}});
            step(*world, 1);
            if (splashes(*world) > 0) ticks.push_back(tick);
        }
        ASSERT_EQ(ticks.size(), speed < 2.0 ? 0U : 3U) << speed;
        for (size_t i = 1; i < ticks.size(); ++i) EXPECT_EQ(ticks[i] - ticks[i - 1], 8);
    }
}

TEST(Splashes, LieEvenlyAroundARaftThatLandsLevel) {
    for (const auto& [side, count] : {std::pair(1, 1), std::pair(3, 4), std::pair(11, 8)}) {
        const auto world = make_world("ocean");
        queue_events(*world);
        build(*world, {{0, 3, 0}, {side - 1, 3, side - 1}}, "oak_planks");
        Moments places;
        for (int tick = 0; tick < 40 && places.total == 0.0; ++tick) {
            step(*world, 1);
            for (const Event& event : take_events(*world)) {
                if (const auto* made = std::get_if<EffectMade>(&event)) places.add_point(1.0, made->effect.at.xyz);
            }
        }
        ASSERT_EQ(places.total, count) << side;
        EXPECT_NEAR(places.center().x, side / 2.0, 0.05);
        EXPECT_NEAR(places.center().z, side / 2.0, 0.05);
    }
}

TEST(Currents, WakeASleepingBlockAndCarryItOff) {
    const auto world = make_world("flat");
    const Group& bale = build(*world, CellBox::at({2, 0, 0}), "white_wool");
    step(*world, 100);
    ASSERT_TRUE(bale.record.asleep);
    ok(set_fluid(*world, VolumeId::world, CellBox::at({0, 0, 0}), water().fluid));
    step(*world, 600);
    EXPECT_GT(bale.center().xyz.x, 6.0);
}

TEST(Currents, ARaftFallsWithTheWaterThatItSleptOn) {
    const auto world = make_world("flat");
    fill_tub(*world, {{0, -1, 0}, {7, 3, 7}}, "stone");
    ok(set_fluid(*world, VolumeId::world, {{1, 0, 1}, {6, 3, 6}}, water().fluid));
    const Group& raft = build(*world, {{3, 4, 3}, {4, 4, 4}}, "oak_planks");
    step(*world, 400);
    ASSERT_TRUE(raft.record.asleep);
    ok(set_fluid(*world, VolumeId::world, {{1, 2, 1}, {6, 3, 6}}, {}));
    step(*world, 300);
    EXPECT_NEAR(raft.grid.world_bounds().min.xyz.y, 2 + sea_surface - 0.6, 0.02);
}

TEST(Lava, BurnsWoodAndNotStone) {
    const auto world = make_world("flat");
    fill_tub(*world, {{0, -1, 0}, {15, 2, 7}}, "stone");
    ok(set_fluid(*world, VolumeId::world, {{1, 0, 1}, {14, 2, 6}}, content().full_fluid("lava_source")));
    build(*world, {{3, 3, 3}, {5, 3, 5}}, "oak_planks");
    const VolumeId stone = build(*world, {{9, 3, 3}, {11, 3, 5}}, "stone").record.id;
    step(*world, 2000);
    ASSERT_EQ(world->groups.size(), 1U);
    EXPECT_EQ(world->groups.at(stone).grid.block_count(), 9);
    EXPECT_TRUE(world->entities.empty()) << "what burns leaves nothing";
}

TEST(Immersion, WholeBricksComeToWhatTheirBlocksDo) {
    const auto world = make_world("ocean");
    fill(*world, {{20, -32, 20}, {40, -5, 40}}, "stone");
    ok(load_terrain(*world, {{-64, -64, -64}, {63, 63, 63}}));
    Random random(3);
    for (int round = 0; round < 8; ++round) {
        Grid grid(content());
        for (int i = 0; i < 6000; ++i) {
            grid.set(random_cell(random, {{-14, -10, -9}, {14, 10, 9}}), block(i % 3 == 0 ? "oak_fence" : "ladder"));
        }
        const Quat turn = glm::normalize(Quat(1.0, random.unit(), random.unit(), random.unit()));
        const Pose pose{WorldPos(round * 3.0, -round * 3.0, round * 3.0), turn};
        Group& group = world->groups.at(ok(add_group(*world, grid, {.pose = pose})));
        const Vec3 upright = glm::abs(glm::conjugate(turn) * Vec3(0, 1, 0));
        Moments expected;
        group.grid.for_each_block([&](Cell cell, StateId state) {
            const Geometry& form = *content()[state].geometry;
            const GridPos middle = corner_of(cell) + Vec3(form.centroid);
            const double height = glm::dot(upright, Vec3(form.extent.max - form.extent.min));
            const double wet = FluidProbe(world->terrain).sound(pose.to_world(middle), height).wet;
            expected.add_point(1000.0 * form.volume * wet, middle.xyz);
        });
        const Immersion found = immerse(*world, group, {});
        EXPECT_NEAR(found.displaced.total, expected.total, 1e-3 * expected.total) << round;
        EXPECT_TRUE(near(found.displaced.center(), expected.center(), 0.01)) << round;
        remove_group(*world, group.record.id);
    }
}

}  // namespace unmoor::test
