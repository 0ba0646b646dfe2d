#include "store/world_file.hpp"
#include "support/basics.hpp"
#include "support/party.hpp"
#include "systems/creatures/spawning.hpp"
#include "systems/fire/state.hpp"
#include "systems/impacts/impacts.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/moor.hpp"
#include "world/players.hpp"

namespace unmoor::test {
namespace {

class Together : public testing::TestWithParam<int> {};

Group& high_deck(World& world) {
    Group& deck = build(world, {{0, 20, 0}, {20, 20, 20}}, "oak_planks");
    drive(world, deck, Velocity());
    return deck;
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(, Together, testing::Range(0, 3));

TEST_P(Together, AfterRandomPlayUnderLatencyEachCopyEqualsTheServers) {
    Party party(make_world("terrain", {.unload = true}));
    World& world = party.world;
    Random random(GetParam());
    party.server.admission.settings.everyone_is_operator = true;
    world.record.rules.set(rule::mob_spawning, 0);
    world.record.rules.set(rule::fire_spread, 0);
    world.record.rules.set(rule::weather_cycle, 0);
    for (const u64 latency : {0, 150, 400}) {
        Party::Guest& guest = party.join(text("p{}", latency), {.latency_ms = latency});
        party.say(guest, "/mode creative");
        for (const char* item : {"oak_planks", "glowstone", "sand", "water_bucket", "oak_door", "chest"}) {
            party.say(guest, text("/give {}", item));
        }
    }
    constexpr std::array commands{"/spawn oak_planks 3 ~3 ~2 ~",
                                  "/spawn stone 2 ~ ~1 ~3",
                                  "/blast 3 ~4 ~ ~",
                                  "/assemble ~-2 ~-1 ~-2 ~2 ~1 ~2",
                                  "/moor",
                                  "/teleport ~9 ~6 ~-7",
                                  "/explode 4"};
    for (int tick = 0; tick < 900; ++tick) {
        for (Party::Guest& guest : party.guests) {
            guest.wire->deaf = random.chance(guest.wire->deaf ? 0.7 : 0.05);
            if (random.chance(0.012)) guest.client.send(protocol::Say{commands[random.next() % commands.size()]});
            if (!random.chance(0.15)) continue;
            guest.controls = {
                {random.chance(0.6) ? 1.0 : 0.0, 0.0, random.chance(0.4)}, random.chance(0.3), random.chance(0.4)};
            guest.client.set_look({random.unit() * 6.283, -random.unit()});
            guest.client.select_slot(random.between(0, 5));
        }
        party.run(1);
    }
    for (Party::Guest& guest : party.guests) std::tie(guest.controls, guest.wire->deaf) = std::pair(Controls(), false);
    party.run(200);
    world.record.rules.set(rule::paused, 1);
    party.run(200);
    // What is still on its way arrives while the world stands still.
    party.settle();
    ASSERT_GT(world.record.last_group_id, 3U);
    for (Party::Guest& guest : party.guests) {
        ASSERT_EQ(guest.fault, "");
        const Replica& replica = *guest.client.replica();
        expect_replica_matches(guest.client, world);
        const WorldPos feet = guest.client.walker().feet;
        for (const auto& [id, group] : world.groups) {
            if (group.grid.world_bounds().distance_to(feet) > 48) continue;
            EXPECT_LT(drift_between(replica.groups().at(id).grid.pose(), group.record.pose, group.grid.bounds()),
                      0.001);
        }
        for (const auto& [id, entity] : world.entities) {
            if (glm::length(position_of(world, entity) - feet) < 30) {
                EXPECT_EQ(replica.entities().at(id).now.stack, entity.record.stack);
            }
        }
        for (const auto& [id, entity] : replica.entities()) EXPECT_TRUE(world.entities.contains(id));
    }
    for (const auto& [name, player] : world.players) {
        const auto is_them = [&](const Party::Guest& guest) {
            return guest.client.inventory() == player.record.inventory &&
                   glm::length(guest.client.walker().feet - position_of(world, player)) < 0.01;
        };
        EXPECT_TRUE(std::ranges::any_of(party.guests, is_them)) << name;
    }
}

TEST(RemotePlayers, AreSeenByNameInTheFrameOfTheirDeckAndOnlyFromNearby) {
    Party party("void");
    const Group& deck = high_deck(party.world);
    const Party::Guest& ann = party.join_at("ann", {5, 21, 5});
    Party::Guest& bob = party.join_at("Bøb", {9, 21, 5});
    drive(party.world, party.world.groups.at(party.world.groups.begin()->first), Velocity{{30, 0, 0}, {0, 0.3, 0}});
    party.run(60);
    const auto& remote_players = ann.client.replica()->remote_players();
    ASSERT_EQ(remote_players.size(), 1U);
    EXPECT_EQ(remote_players.begin()->second.name, "Bøb");
    EXPECT_EQ(remote_players.begin()->second.body.now.footing.frame, deck.record.id);
    EXPECT_TRUE(near(remote_players.begin()->second.body.now.footing.feet.xyz, {9, 1, 5}, 0.01));
    party.say(bob, "ahoy");
    EXPECT_TRUE(mentions(Party::heard(party.guests.front()), "<Bøb> ahoy"));
    place_actor(party.world, party.player("Bøb"), {VolumeId::world, GridPos(-500, 700, 0)});
    party.run(3);
    EXPECT_TRUE(remote_players.empty());
}

TEST(Faults, GuestsWithLatencyAndJitterWalkAFastDeckThatIsDrawnSmoothly) {
    Party party("void");
    Group& deck = high_deck(party.world);
    place_actor(party.world, *ok(enroll_player(party.world, "ann")), {deck.record.id, GridPos(10, 1, 10)});
    Party::Guest& ann = party.join_after("rebind", "ann", {.latency_ms = 150});
    drive(party.world, deck, Velocity{{30, 0, 0}, {0, 0.35, 0}});
    party.run(100);
    Random random(3);
    const GroupCopy& copy = ann.client.replica()->groups().at(deck.record.id);
    for (int tick = 0; tick < 400; ++tick) {
        ann.wire->deaf = tick % 3 != 0 && random.chance(0.5);
        ann.controls.walk = {tick % 40 < 20 ? 1.0 : -1.0};
        party.run(1);
        // 1.5 m a tick, though packets are up to two ticks late.
        const Vec3 stride = copy.pose_at(1.0).to_world(copy.pivot()) - copy.pose_at(0.0).to_world(copy.pivot());
        ASSERT_NEAR(stride.x, 1.5, 0.15) << tick;
        ASSERT_EQ(ann.client.frame(), deck.record.id);
    }
    EXPECT_EQ(ann.fault, "");
    EXPECT_EQ(party.server.find_session("ann")->corrections(), 0);
    EXPECT_NEAR(ann.client.walker().footing.feet.xyz.x, 10.0, 0.05);
}

TEST(Faults, WhoRejoinsAboardIsHeldUntilTheShipsDataComesThreeSecondsLate) {
    Party party("void");
    Group& deck = high_deck(party.world);
    party.leave(party.join_at("ann", {5.5, 21, 7.5}));
    drive(party.world, deck, Velocity{{20, 0, 0}, {0, 0.2, 0}});
    party.run(200);
    Party::Guest& ann = party.knock("ann", {});
    while (!party.server.find_session("ann")) party.run(1);
    ann.wire->deaf = true;
    ann.controls.walk.forward = 1;
    party.run(60);
    EXPECT_FALSE(ann.client.can_move());
    ann.controls = {};
    ann.wire->deaf = false;
    party.run(60);
    const ActorRecord& record = party.player("ann").record;
    EXPECT_TRUE(ann.client.walker().grounded);
    EXPECT_EQ(record.footing.frame, deck.record.id);
    EXPECT_TRUE(near(record.footing.feet.xyz, {5.5, 1, 7.5}, 0.01));
    EXPECT_EQ(record.health.points, 20.0);
    EXPECT_EQ(party.server.find_session("ann")->corrections(), 0);
}

TEST(Returning, APlayerComesBackToWhateverBecameOfTheShip) {
    const Scratch folder;
    const auto after = [&](const char* name, const std::function<void(World&, Group&)>& fate) {
        const auto open = [&] {
            return ok(open_world_folder(folder / name, shared_content(), {"flat"}, {.unload = true}));
        };
        {
            Party party(open());
            Group& deck = build(party.world, {{0, 30, 0}, {20, 30, 2}}, "oak_planks");
            drive(party.world, deck, Velocity());
            party.leave(party.join_at("ann", {18.5, 31, 1.5}));
            drive(party.world, deck, Velocity{{50, 0, 0}});
            party.run(200);
            drive(party.world, deck, Velocity());
            fate(party.world, deck);
            party.run(120);
            ok(party.server.shut_down());
        }
        Party party(open());
        const Party::Guest& ann = party.join_after("rebind", "ann");
        party.run(80);
        EXPECT_TRUE(ann.client.walker().grounded) << name;
        EXPECT_EQ(party.player("ann").record.health.points, 20.0) << name;
        return std::pair(raw(ann.client.frame()), cell_of(ann.client.walker().feet + Vec3(0, 0.5, 0)));
    };
    EXPECT_EQ(after("sailed", [](World&, Group&) {}), std::pair(u64{1}, Cell{518, 31, 1}));
    EXPECT_EQ(after("moored", [](World& world, Group& deck) { ok(moor(world, deck.record.id)); }),
              std::pair(u64{0}, Cell{518, 31, 1}));
    EXPECT_EQ(after("split",
                    [](World& world, Group& deck) {
                        world.record.rules.set(rule::impact_damage, 0);
                        ok(fill_cells(world, deck.record.id, {{15, 0, 0}, {15, 0, 2}}, {}));
                    }),
              std::pair(u64{2}, Cell{518, 1, 1}));
    EXPECT_EQ(after("gone", [](World& world, Group& deck) { remove_group(world, deck.record.id); }),
              std::pair(u64{0}, Cell{518, 0, 1}));
    EXPECT_EQ(after("holed", [](World& world,
                                Group& deck) { ok(fill_cells(world, deck.record.id, {{16, 0, 0}, {20, 0, 2}}, {})); }),
              std::pair(u64{1}, Cell{515, 31, 1}));
}

TEST(Streaming, OnASlowLineTerrainWaitsAndPosesAndEditsDoNot) {
    Party party("flat");
    Group& crate = build(party.world, CellBox::at({3, 5, 0}), "stone");
    drive(party.world, crate, Velocity{{0, 0, 1}});
    Party::Guest& ann = party.join("ann");
    party.run(40);
    const Replica& replica = *ann.client.replica();
    const size_t sections = replica.world().section_count();
    ann.wire->backlog = 10'000;
    ann.client.set_view_distance(128);
    fill(party.world, CellBox::at({2, 0, 2}), "bricks");
    party.run(20);
    EXPECT_EQ(replica.world().section_count(), sections);
    EXPECT_EQ(replica.world().block({2, 0, 2}), block("bricks").state);
    EXPECT_NEAR(replica.groups().begin()->second.grid.pose().origin.xyz.z, crate.record.pose.origin.xyz.z - 0.15, 0.02);
    ann.wire->backlog = 0;
    party.run(2);
    EXPECT_GT(replica.world().section_count(), sections);
    EXPECT_TRUE(replica.world().find({2, 0, 0}));
    party.run(100);
    expect_replica_matches(ann.client, party.world);
}

TEST(Streaming, SleepingAndFarGroupsCostNoBytes) {
    Party party("flat");
    const Party::Guest& ann = party.join("ann");
    const auto bytes_in_two_seconds = [&] {
        party.run(100);
        const size_t before = ann.wire->bytes;
        party.run(40);
        return ann.wire->bytes - before;
    };
    party.world.record.rules.set(rule::mob_spawning, 0);
    const size_t idle = bytes_in_two_seconds();
    for (int x = 0; x < 20; ++x) build(party.world, CellBox::at({2 * x, 0, 5}), "stone");
    drive(party.world, build(party.world, CellBox::at({900, 9, 0}), "stone"), Velocity{{1, 0, 0}});
    EXPECT_EQ(bytes_in_two_seconds(), idle);
    drive(party.world, party.world.groups.at(party.world.groups.begin()->first), Velocity{{0, 1, 0}});
    // An id, a packed pose and a flag.
    EXPECT_EQ(bytes_in_two_seconds(), idle + size_t{40} * (8 + 23 + 1));
}

}  // namespace unmoor::test
