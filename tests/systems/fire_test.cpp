#include <numbers>
#include <set>

#include "server/event_queue.hpp"
#include "support/hulls.hpp"
#include "support/trials.hpp"
#include "systems/creatures/summon.hpp"
#include "systems/fire/burning.hpp"
#include "systems/fire/flames.hpp"
#include "systems/fire/state.hpp"
#include "systems/hulls/pouring.hpp"
#include "systems/lightning/lightning.hpp"
#include "systems/weather/weather.hpp"
#include "world/assemble.hpp"
#include "world/cut_off.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/moor.hpp"
#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

/// A place for one flame, high over a biome: in the world, or on a group that lies on its side.
class Hearth {
public:
    Hearth(bool aboard, std::string_view biome) : origin_(sky_over_biome(*world, biome)) {
        if (!aboard) return;
        Grid anchor(content());
        anchor.set({-9, 0, 0}, block("stone"));
        id_ = ok(
            add_group(*world, std::move(anchor),
                      {.pose = {in_world(corner_of(origin_)), glm::angleAxis(std::numbers::pi / 2, Vec3(0, 0, 1))}}));
    }

    /// `offset` is in the world's axes.
    Site at(Int3 offset) const {
        const GridPos place = world->find_volume(id_)->pose().to_grid(in_world(center_of(origin_ + offset)));
        return {*world, id_, cell_of(place)};
    }

    /// Counts the trials in which `seen` holds after one turn of a flame of that age, among those blocks.
    int count(int trials, int age, const std::vector<std::pair<Int3, const char*>>& blocks,
              const std::function<bool()>& seen) const {
        int hits = 0;
        for (; trials > 0; --trials) {
            ++world->record.tick;
            for (const auto& [offset, name] : blocks) {
                if (at(offset).state() != block(name).state) {
                    ok(write_edits(*world, id_, {{at(offset).cell, block(name)}}, {}));
                }
            }
            Site spot = at({});
            EXPECT_TRUE(kindle(spot, age));
            burn(spot, {static_cast<u8>(age)});
            hits += seen() ? 1 : 0;
            for (const Cell cell : world->find_volume(id_)->flames_in(CellBox::at(spot.cell).grown(5))) {
                put_out({*world, id_, cell});
            }
        }
        for (const auto& [offset, name] : blocks) ok(write_edits(*world, id_, {{at(offset).cell, {}}}, {}));
        return hits;
    }

    std::unique_ptr<World> world = make_world("terrain");

private:
    Cell origin_;
    VolumeId id_{};
};

constexpr Int3 beside(1, 0, 0);

class FireChances : public testing::TestWithParam<bool> {};

size_t flames_of(const World& world, VolumeId id) {
    return world.find_volume(id)->flames_in(CellBox::at({}).grown(64)).size();
}

/// The ticks until a volume burns, or 0 if it does not in that many.
int ticks_to_catch(World& world, VolumeId id, int most) {
    for (int tick = 1; tick <= most; ++tick) {
        step(world, 1);
        if (flames_of(world, id) > 0) return tick;
    }
    return 0;
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(, FireChances, testing::Bool(),
                         [](const auto& run) { return run.param ? "OnATippedGroup" : "InTheWorld"; });

TEST_P(FireChances, ANeighbourBurnsByItsOddsAndSoonerAboveBelowAndWhereHumid) {
    for (const auto& [biome, sideways, upright] :
         {std::tuple("forest", 300.0, 250.0), std::tuple("jungle", 250.0, 200.0)}) {
        const Hearth hearth(GetParam(), biome);
        for (const auto& [offset, odds] :
             {std::pair(beside, sideways), std::pair(one_up, upright), std::pair(-one_up, upright)}) {
            const int burnt =
                hearth.count(3000, 0, {{offset, "white_wool"}}, [&] { return !fuel_in(hearth.at(offset)); });
            EXPECT_TRUE(has_chance(burnt, 3000, 60 / odds)) << biome << offset.y;
        }
    }
}

TEST_P(FireChances, WhatBurnsAwayIsReplacedByFireLessOftenAsTheFlameAges) {
    const Hearth hearth(GetParam(), "forest");
    for (const int age : {0, 15}) {
        const int flared = hearth.count(4000, age, {{beside, "white_wool"}, {beside - one_up, "stone"}},
                                        [&] { return hearth.at(beside).flame().has_value(); });
        EXPECT_TRUE(has_chance(flared, 4000, 0.2 * 5 / (age + 10))) << age;
    }
}

TEST_P(FireChances, AFlameAgesOneTurnInThreeAndStarvesWithoutFuel) {
    const Hearth hearth(GetParam(), "forest");
    const auto age = [&] { return hearth.at({}).flame().value_or(Flame{99}).age; };
    EXPECT_TRUE(has_chance(hearth.count(1500, 3, {{-one_up, "stone"}}, [&] { return age() == 4; }), 1500, 1.0 / 3));
    EXPECT_EQ(hearth.count(50, 3, {{-one_up, "stone"}}, [&] { return age() == 99; }), 0);
    EXPECT_EQ(hearth.count(50, 4, {{-one_up, "stone"}}, [&] { return age() == 99; }), 50);
    EXPECT_EQ(hearth.count(50, 0, {{beside, "stone"}}, [&] { return age() == 99; }), 50);
    EXPECT_EQ(hearth.count(50, 15, {{-one_up, "netherrack"}}, [&] { return age() == 15; }), 50);
}

TEST_P(FireChances, ItSpreadsFromOneBelowToFourAboveAndLessTheHigher) {
    for (const auto& [biome, share] : {std::pair("forest", 1.0), std::pair("jungle", 0.5)}) {
        const Hearth hearth(GetParam(), biome);
        for (const auto& [rise, age, chance] : {std::tuple(-2, 0, 0.0),
                                                {-1, 0, 114.0 / 30 / 100},
                                                {1, 15, 114.0 / 45 / 100},
                                                {2, 0, 114.0 / 30 / 200},
                                                {4, 0, 114.0 / 30 / 400},
                                                {5, 0, 0.0}}) {
            const Int3 spot(1, rise, 0);
            const int lit = hearth.count(5000, age, {{-one_up, "netherrack"}, {spot + beside, "hay_block"}},
                                         [&] { return hearth.at(spot).flame().has_value(); });
            EXPECT_TRUE(has_chance(lit, 5000, chance * share)) << biome << rise;
        }
    }
}

TEST_P(FireChances, RainPutsItOutUnlessItIsShelteredOrInADesert) {
    const Hearth hearth(GetParam(), "forest");
    set_weather(*hearth.world, Weather::rain);
    const auto is_out = [&] { return !hearth.at({}).flame() && fuel_in(hearth.at(-one_up)); };
    for (const int age : {0, 10}) {
        EXPECT_TRUE(has_chance(hearth.count(1500, age, {{-one_up, "oak_log"}}, is_out), 1500, 0.2 + 0.03 * age));
    }
    const Cell over = cell_of(hearth.at(one_up * 8).center());
    hover(*hearth.world, {over - Int3(2, 0, 2), over + Int3(2, 0, 2)}, "glass");
    EXPECT_EQ(hearth.count(100, 10, {{-one_up, "oak_log"}}, is_out), 0);

    const Hearth desert(GetParam(), "desert");
    set_weather(*desert.world, Weather::storm);
    EXPECT_EQ(desert.count(100, 3, {{-one_up, "stone"}}, [&] { return !desert.at({}).flame(); }), 0);
}

TEST(Fire, BlocksHaveTheirOdds) {
    for (const auto& [name, catches, burns] : {std::tuple("oak_planks", 5, 20),
                                               {"birch_log", 5, 5},
                                               {"oak_leaves", 30, 60},
                                               {"red_wool", 30, 60},
                                               {"bookshelf", 30, 20},
                                               {"hay_block", 60, 20},
                                               {"short_grass", 60, 100},
                                               {"tnt", 15, 100},
                                               {"stone", 0, 0}}) {
        EXPECT_EQ(content()[block(name).state].type->ignite_odds, catches) << name;
        EXPECT_EQ(content()[block(name).state].type->burn_odds, burns) << name;
    }
}

TEST(Fire, AFlameHasATurnAboutEvery35TicksAndNoneThatCountsWithTheRuleOff) {
    const auto world = make_world("flat");
    world->record.rules.set(rule::fire_spread, 0);
    const Group& bale = build(*world, {{0, 0, 0}, {1, 0, 0}}, "white_wool");
    ASSERT_TRUE(ignite({*world, bale.record.id, {0, 0, 0}}));
    std::set<u64> turns;
    for (int tick = 0; tick < 7000; ++tick) {
        step(*world, 1);
        turns.insert(bale.grid.flames.at({0, 1, 0}).due);
    }
    EXPECT_NEAR(static_cast<double>(turns.size()), 200.0, 6.0);
    EXPECT_EQ(bale.grid.flames.size(), 1U);
    EXPECT_EQ(bale.grid.block_count(), 2);
    EXPECT_TRUE(bale.record.asleep);
    EXPECT_EQ(ok(light_at(*world, bale.record.id, {1, 1, 0})).block(), 14);
}

TEST(Fire, ItGoesTowardTheLighterOrOnTopAndOnlyAgainIfAsked) {
    const auto world = make_world("flat");
    const Group& log = build(*world, CellBox::at({}), "oak_log");
    const Site site(*world, log.record.id, {});
    EXPECT_TRUE(ignite(site, Face::down)) << "the ground is in the way";
    EXPECT_FALSE(ignite(site, Face::east));
    EXPECT_TRUE(ignite(site, Face::east, true));
    EXPECT_EQ(log.grid.flames_in(Grid::limits), (std::vector<Cell>{{0, 1, 0}, {1, 0, 0}}));
    refit(*world, log, CellBox::at({1, 0, 0}), "stone");
    EXPECT_EQ(log.grid.flames.size(), 1U);
}

TEST(Fire, TheWorldsFireLavaAndCampfiresLightAGroupIn10TicksOr40Asleep) {
    for (const bool asleep : {false, true}) {
        for (const std::string_view source : {"fire", "campfire", "lava", "campfire[lit=false]", "glowstone"}) {
            const auto world = make_world("flat");
            const Group& crate = build(*world, CellBox::at({}), "oak_log");
            const VolumeId further = build(*world, CellBox::at({1, 0, 2}), "oak_log").record.id;
            step(*world, asleep ? 100 : 0);
            if (source == "lava") {
                ok(set_fluid(*world, VolumeId::world, CellBox::at({1, 0, 0}), content().full_fluid("lava_source")));
            } else {
                fill(*world, CellBox::at({1, -1, 0}), "netherrack");
                step(*world, asleep ? 100 : 0);
                fill(*world, CellBox::at({1, 0, 0}), source);
            }
            const int ticks = ticks_to_catch(*world, crate.record.id, asleep ? 50 : 10);
            EXPECT_EQ(ticks > 0, source == "fire" || source == "campfire" || source == "lava") << source << asleep;
            EXPECT_TRUE(source == "lava" || flames_of(*world, further) == 0);
        }
    }
}

TEST(Fire, LavaLightsTheWorldsBlocksAndTheHullThatHoldsIt) {
    const auto world = make_world("flat");
    fill(*world, CellBox::at({3, 0, 0}), "oak_planks");
    ok(set_fluid(*world, VolumeId::world, CellBox::at({}), content().full_fluid("lava_source")));
    EXPECT_GT(ticks_to_catch(*world, VolumeId::world, 100), 30) << "once it has flowed there";

    const VolumeId vat = tub(*world, {{20, 0, 0}, {24, 2, 4}}, "oak_planks").record.id;
    ok(set_fluid(*world, vat, {{1, 1, 1}, {3, 1, 3}}, content().full_fluid("lava_source")));
    EXPECT_GT(ticks_to_catch(*world, vat, 10), 0);
}

TEST(Fire, ABurningGroupLightsItsNeighbourOneCheckInThree) {
    const auto world = make_world("void");
    int caught = 0;
    // It lies flush against the block that burns, or level with the flame on top of that.
    for (int trial = 0; trial < 400; ++trial) {
        const VolumeId torch = hover(*world, CellBox::at({}), "oak_log").record.id;
        const VolumeId other = hover(*world, CellBox::at({1, trial % 2, 0}), "oak_log").record.id;
        ASSERT_TRUE(ignite({*world, torch, {}}));
        step(*world, 10);
        caught += flames_of(*world, other) > 0 ? 1 : 0;
        remove_group(*world, torch);
        remove_group(*world, other);
    }
    EXPECT_TRUE(has_chance(caught, 400, 1.0 / 3));
}

TEST(Fire, OneTurnInFourOnAGroupTriesTheWorldUnlessItsKindSaysNot) {
    GroupKind contained("contained");
    contained.fire_spreads_to_world = false;
    GroupKind fireproof("fireproof");
    fireproof.burns = false;
    const auto world = make_world("void", {.kinds = {contained, fireproof}});
    fill(*world, {{-3, 3, -3}, {3, 3, 3}}, "oak_log");
    for (const std::string kind : {"build", "contained", "fireproof"}) {
        fill(*world, CellBox::at({}), "netherrack");
        const VolumeId id = ok(assemble(*world, CellBox::at({}), {.kind = kind}));
        ASSERT_EQ(ignite({*world, id, {}}), kind != "fireproof");
        int lit = 0;
        for (int trial = 0; trial < 2000 && kind != "fireproof"; ++trial) {
            ++world->record.tick;
            Site spot(*world, id, {0, 1, 0});
            burn(spot, {});
            for (const Cell cell : world->terrain.flames_in(CellBox::at({}).grown(4))) {
                put_out({*world, VolumeId::world, cell});
                ++lit;
            }
        }
        // A third of the spots around the flame lie under the logs.
        EXPECT_TRUE(has_chance(lit, 2000, kind == "build" ? 1.0 / 12 : 0.0)) << kind;
        remove_group(*world, id);
    }
}

TEST(Fire, WaterPutsItOutWithAFizz) {
    const auto fizzed = [](const World& world) {
        return std::ranges::any_of(queued_events(world), [](const Event& event) {
            return std::holds_alternative<EffectMade>(event) &&
                   std::get<EffectMade>(event).effect.sound.what == Sound::What::fizz;
        });
    };
    const auto land = make_world("flat");
    queue_events(*land);
    fill(*land, CellBox::at({2, -1, 0}), "netherrack");
    ASSERT_TRUE(ignite({*land, VolumeId::world, {2, -1, 0}}));
    ok(set_fluid(*land, VolumeId::world, CellBox::at({}), content().full_fluid("water_source")));
    step(*land, 10);
    EXPECT_EQ(flames_of(*land, VolumeId::world), 0U);
    EXPECT_TRUE(fizzed(*land));

    const auto sea = make_world("ocean");
    queue_events(*sea);
    Group& log = build(*sea, CellBox::at({}), "oak_log");
    ASSERT_TRUE(ignite({*sea, log.record.id, {}}));
    drive(*sea, log, Velocity{{0, -4, 0}});
    step(*sea, 20);
    EXPECT_TRUE(log.grid.flames.empty());
    EXPECT_TRUE(fizzed(*sea));
}

TEST(Fire, ItFollowsItsBlocksThroughAssemblingSplittingAndMooring) {
    const auto world = make_world("flat");
    const CellBox bar{{4, 0, 0}, {12, 0, 0}};
    fill(*world, bar, "oak_log");
    for (const Cell spot : {Cell{4, 1, 0}, Cell{12, 1, 0}}) ASSERT_TRUE(kindle({*world, VolumeId::world, spot}, 7));
    const Group& whole = set_loose(*world, bar.joined(CellBox::at({4, 1, 0})));
    EXPECT_EQ(whole.grid.block_count(), 9);
    EXPECT_EQ(whole.grid.flames.size(), 2U);
    EXPECT_EQ(flames_of(*world, VolumeId::world), 0U);

    const VolumeId piece =
        remove_cells(*world, whole.record.id, std::array{whole.grid.id_at({6, 0, 0}).value_or(CellId())},
                     {.reason = Reason::fire})
            .pieces.at(0);
    EXPECT_EQ(whole.grid.flames_in(Grid::limits), (std::vector<Cell>{{0, 1, 0}}));
    EXPECT_EQ(world->groups.at(piece).grid.flames.at({8, 1, 0}).age, 7);
    ok(moor(*world, piece));
    EXPECT_EQ(world->terrain.flame({12, 1, 0}).value_or(Flame()).age, 7);
}

TEST(Fire, ABarBurnsThroughAndBothHalvesBurnOnToNothing) {
    const auto world = make_world("flat");
    const VolumeId bar = build(*world, {{0, 0, 0}, {20, 1, 0}}, "white_wool").record.id;
    ASSERT_GT(ignite_near(*world, bar, {10.5, 1, 0.5}, 1.2), 1);
    size_t most_burning = 0;
    for (int tick = 0; tick < 3000; ++tick) {
        step(*world, 1);
        most_burning = std::max<size_t>(most_burning, std::ranges::count_if(world->groups, [](const auto& entry) {
                                            return !entry.second.grid.flames.empty();
                                        }));
    }
    EXPECT_GE(most_burning, 2U);
    EXPECT_EQ(count_items(*world), 0);
}

TEST(Lightning, LightsWithinTwoAndAHalfBlocksAndHurtsWithinThree) {
    const auto world = make_world("flat");
    fill(*world, {{-8, -1, 0}, {-1, -1, 0}}, "oak_log");
    const Group& near = build(*world, CellBox::at({2, 0, 0}), "oak_log");
    const Group& far = build(*world, CellBox::at({0, 0, 3}), "oak_log");
    const EntityKind sheep = content().find_entity_kind("sheep").value_or(EntityKind());
    const Health& struck = summon(*world, sheep, {0.5, 0, -2.5}, {}).record.health;
    const Health& spared = summon(*world, sheep, {0.5, 0, -3.5}, {}).record.health;
    strike_lightning(*world, {0.5, 0, 0.5});
    EXPECT_EQ(world->terrain.flames_in(CellBox::at({}).grown(9)), (std::vector<Cell>{{-2, 0, 0}, {-1, 0, 0}}));
    EXPECT_EQ(near.grid.flames.size(), 1U);
    EXPECT_TRUE(far.grid.flames.empty());
    EXPECT_EQ(struck.points, 3.0);
    EXPECT_EQ(struck.burning, 160);
    EXPECT_EQ(spared.points, 8.0);
}

}  // namespace unmoor::test
