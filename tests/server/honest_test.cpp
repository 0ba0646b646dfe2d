#include "support/line.hpp"
#include "systems/survival/survival.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/moor.hpp"
#include "world/players.hpp"
#include "world/world.hpp"

// Whatever an honest client does, and whatever is done to it, it is never corrected.
namespace unmoor::test {
namespace {

constexpr CellBox yard{{0, 0, 0}, {15, 6, 15}};

/// A floor with a bit of everything on it.
void lay_out_yard(World& world, Random& random) {
    fill(world, {{0, 0, 0}, {15, 0, 15}}, "stone");
    fill(world, {{0, 0, 0}, {6, 0, 6}}, "ice");
    constexpr std::array things{"stone", "stone_slab", "oak_stairs[facing=east]", "oak_fence", "glass_pane", "cobweb"};
    for (int i = 0; i < 40; ++i) {
        fill(world, CellBox::at(random_cell(random, {{0, 1, 0}, {15, 1, 15}})), things[i % things.size()]);
    }
    fill(world, {{10, 1, 10}, {12, 5, 12}}, "stone");
    fill(world, {{9, 1, 10}, {9, 5, 12}}, "ladder[facing=west]");
}

/// Plays at random for that many ticks, on a connection that stalls for up to 300 ms either way.
void romp(Line& line, Random& random, int ticks, const std::function<void()>& meddle) {
    for (int tick = 0; tick < ticks; ++tick) {
        if (random.chance(0.15)) {
            line.controls.walk = {random.chance(0.8) ? 1.0 : 0.0, random.chance(0.2) ? 1.0 : 0.0, random.chance(0.4),
                                  random.chance(0.1), random.chance(0.6)};
            line.client.set_look({random.unit() * 6.283, 0.0});
        }
        line.stall_up = tick % 6 != 0 && (line.stall_up || random.chance(0.1));
        line.stall_down = tick % 6 != 3 && (line.stall_down || random.chance(0.1));
        line.ann.record.health.points = 20.0;
        line.ann.get<Survival>().hunger = {};
        meddle();
        line.run(1);
        ASSERT_EQ(line.corrections(), 0) << "in tick " << tick;
    }
}

void knock_about(Line& line, Random& random) {
    if (!random.chance(0.02)) return;
    const WorldPos from(random.unit() - 0.5, 0.0, random.unit() - 0.5);
    line.world.emit(PlayerShoved{"ann", knockback(from, {})});
}

class Honest : public testing::TestWithParam<int> {
protected:
    Random random{static_cast<u64>(GetParam())};
    u64 latency = std::array<u64, 3>{0, 150, 300}[GetParam() % 3];
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(, Honest, testing::Range(0, 6));

TEST(Faults, WalkingAboutAFastDeckThatTurnsBringsNoCorrectionAndNoSlip) {
    Line line("void", 150);
    Group& deck = build(line.world, {{0, 0, 0}, {20, 0, 20}}, "oak_planks");
    drive(line.world, deck, Velocity());
    line.put({5.5, 1, 5.5});
    line.run(20);
    line.client.set_look({east, 0.0});
    drive(line.world, deck, Velocity{{30, 0, 0}, {0, 0.35, 0}});
    line.run(40);
    // Two seconds along each side of a square.
    for (const auto& [input, corner] : {std::pair(WalkInput{.forward = 1}, Vec3(14.134, 1, 5.5)),
                                        {{.right = 1}, {14.134, 1, 14.134}},
                                        {{.forward = -1}, {5.5, 1, 14.134}},
                                        {{.right = -1}, {5.5, 1, 5.5}}}) {
        line.controls.walk = input;
        line.run(40);
        line.controls = {};
        line.run(20);
        EXPECT_EQ(line.ann.record.footing.frame, deck.record.id);
        EXPECT_TRUE(near(line.ann.record.footing.feet.xyz, corner, 0.05));
        EXPECT_TRUE(line.ann.grounded);
    }
    EXPECT_EQ(line.corrections(), 0);
}

TEST_P(Honest, AshoreAndInTheWater) {
    Line line("ocean", latency);
    lay_out_yard(line.world, random);
    line.put({8, 3, 8});
    romp(line, random, 1500, [&] {
        knock_about(line, random);
        if (random.chance(0.005)) line.put({15.0 * random.unit(), 1.0 + 12.0 * random.unit(), 15.0 * random.unit()});
        const Cell beside =
            cell_of(position_of(line.world, line.ann)) + (random_cell(random, CellBox::at({}).grown(1)) - Cell{});
        if (random.chance(0.03)) fill(line.world, CellBox::at(beside), random.chance(0.5) ? "air" : "stone");
    });
}

TEST_P(Honest, OnAndOffAFastDeckThatRolls) {
    Line line("void", latency);
    lay_out_yard(line.world, random);
    Group& deck = line.world.groups.at(ok(assemble(line.world, yard, {})));
    line.put({8, 3, 8});
    romp(line, random, 1000, [&] {
        const auto tick = static_cast<double>(line.world.record.tick);
        drive(line.world, deck, Velocity{{30, std::sin(tick * 0.1), 0}, {0.3 * std::cos(tick * 0.07), 0.35, 0}});
        knock_about(line, random);
        if (glm::length(position_of(line.world, line.ann) - deck.center()) > 40.0) {
            place_actor(line.world, line.ann, {deck.record.id, {8, 3, 8}});
        }
    });
}

TEST_P(Honest, AmongTumblingGroups) {
    Line line("flat", latency);
    line.put({0, 0, 0});
    romp(line, random, 1000, [&] {
        line.ann.record.health.immune_ticks = 5;
        if (!random.chance(0.05)) return;
        if (line.world.groups.size() > 5) remove_group(line.world, line.world.groups.begin()->first);
        const WorldPos feet = position_of(line.world, line.ann);
        const Cell corner = cell_of(feet) + (random_cell(random, {{-6, 3, -6}, {6, 5, 6}}) - Cell{});
        Group& thrown =
            build(line.world, {corner, corner + Int3(random.between(0, 3), 0, random.between(0, 3))}, "oak_planks");
        set_velocity(line.world, thrown,
                     {(feet - thrown.center()) * (4.0 * random.unit()), {random.unit(), 2.0 * random.unit(), 0.0}});
    });
}

TEST_P(Honest, WhileTheGroundIsAssembledSplitAndMoored) {
    Line line("ocean", latency);
    line.put({0, 0, 0});
    for (int round = 0; round < 6; ++round) {
        const Cell corner{round * 60, 4, 0};
        const CellBox box{corner, corner + Int3(15, 0, 15)};
        fill(line.world, box, "oak_planks");
        line.put(in_world(corner_of(corner)) + Vec3(8, 1, 8));
        romp(line, random, 20, [] {});
        const VolumeId id = ok(assemble(line.world, box, {}));
        set_velocity(line.world, line.world.groups.at(id), {{12, 6, 0}, {0, 0.2, 0}});
        romp(line, random, 10, [] {});
        const int cut = random.between(5, 10);
        ok(fill_cells(line.world, id, {{cut, 0, 0}, {cut, 0, 15}}, {}));
        romp(line, random, random.between(1, 30), [] {});
        while (!line.world.groups.empty()) {
            const VolumeId each = line.world.groups.begin()->first;
            if (round % 2 == 0 || !moor(line.world, each)) remove_group(line.world, each);
        }
        romp(line, random, 30, [] {});
    }
}

TEST_P(Honest, FlyingUntilItIsTakenAway) {
    Line line("flat", latency);
    line.put({0, 0, 0});
    romp(line, random, 600, [&] {
        if (random.chance(0.02)) {
            set_mode(line.ann, random.chance(0.7) ? GameMode::creative : GameMode::survival);
        }
        if (random.chance(0.1)) line.client.tap_jump(0.0);
    });
}

}  // namespace unmoor::test
