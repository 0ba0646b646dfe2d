#include "model/view.hpp"
#include "net/loopback.hpp"
#include "script/stage.hpp"
#include "support/party.hpp"
#include "support/worlds.hpp"
#include "systems/hulls/hull.hpp"
#include "systems/survival/survival.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/players.hpp"

namespace unmoor::test {
namespace {

/// A client that says whatever the test tells it to.
class Requests : public testing::Test {
protected:
    Requests() { connect(); }

    void connect() {
        auto [near_end, far_end] = net::make_loopback();
        link = std::move(near_end);
        server.accept(std::move(far_end));
    }
    Actor& join() {
        say(protocol::Hello{.name = "ann", .view_distance = 32});
        return world.players.at("ann");
    }
    void say(const protocol::ToServer& message) {
        ByteWriter packet;
        protocol::write(packet, message);
        link->send(packet.take());
        ok(server.tick());
    }
    /// The refusals and notices so far.
    std::string heard() const {
        std::string words;
        while (const auto packet = link->receive()) {
            for (const protocol::ToClient& message : ok(protocol::read_from_server(*packet))) {
                if (const auto* refused = std::get_if<protocol::Refused>(&message)) words += refused->reason;
                if (const auto* notice = std::get_if<protocol::Notice>(&message)) words += notice->words;
            }
        }
        return words;
    }

    Server server{make_world("flat")};
    World& world = server.world();
    std::unique_ptr<net::Link> link;
};

}  // namespace

TEST_F(Requests, AnOldOrNewClientIsToldWhichSideIsOld) {
    say(protocol::Hello{0, "ann"});
    EXPECT_TRUE(mentions(heard(), "the client is too old"));
    EXPECT_TRUE(link->closed());
    connect();
    say(protocol::Hello{99, "ann"});
    EXPECT_TRUE(mentions(heard(), "the server is too old"));
}

TEST_F(Requests, ABadNameAndASecondLoginAreRefused) {
    say(protocol::Hello{.name = "a\nb"});
    EXPECT_TRUE(mentions(heard(), "no control characters"));
    connect();
    const Actor& first = join();
    const auto first_link = std::move(link);
    connect();
    join();
    EXPECT_TRUE(mentions(heard(), "ann is here already"));
    EXPECT_TRUE(first.online());
}

TEST_F(Requests, AClientThatTalksNonsenseIsDropped) {
    say(protocol::SelectSlot{1});
    EXPECT_TRUE(mentions(heard(), "hello first"));
    connect();
    const Actor& player = join();
    say(protocol::SelectSlot{9});
    EXPECT_TRUE(mentions(heard(), "no slot 9"));
    EXPECT_FALSE(player.online());
}

TEST_F(Requests, AnImpossibleMoveIsCorrectedAndStaleOnesAreIgnored) {
    const Actor& player = join();
    const u32 placement = player.placement;
    say(protocol::Move{placement, {VolumeId::world, GridPos(1, 0, 1)}});
    say(protocol::Move{placement, {VolumeId::world, GridPos(5000, 0, 1)}});
    say(protocol::Move{placement, {VolumeId::world, GridPos(2, 0, 1)}});
    EXPECT_EQ(position_of(world, player), WorldPos(1, 0, 1));
    EXPECT_EQ(server.find_session("ann")->corrections(), 1);
}

TEST_F(Requests, DiggingNeedsReachAndTime) {
    Actor& player = join();
    const auto dig = [&](Cell cell, int ticks) {
        say(protocol::Dig{VolumeId::world, cell, false});
        step(world, ticks);
        say(protocol::Dig{VolumeId::world, cell, true});
        return world.terrain.block(cell) == StateId::air;
    };
    EXPECT_FALSE(dig({1, -1, 0}, 70));
    EXPECT_TRUE(dig({1, -1, 0}, 75));
    set_mode(player, GameMode::creative);
    EXPECT_FALSE(dig({9, -1, 0}, 0));
    EXPECT_TRUE(dig({6, -1, 0}, 0));
}

TEST_F(Requests, AssemblingNeedsAWandAndASelectionNearby) {
    Actor& player = join();
    say(protocol::PickItem{*content().find_item("wand")});
    say(protocol::Assemble{CellBox::at({3, -1, 0})});
    EXPECT_TRUE(mentions(heard(), "it takes a wand"));
    player.record.inventory.add(content(), *content().find_item("wand"), 1);
    say(protocol::Assemble{CellBox::at({3, -1, 0})});
    EXPECT_TRUE(mentions(heard(), "the wand is for operators"));
    server.admission.settings.everyone_is_operator = true;
    say(protocol::Assemble{CellBox::at({300, -1, 0})});
    EXPECT_TRUE(mentions(heard(), "too far away"));
    say(protocol::Assemble{{{INT32_MIN, 0, 0}, {INT32_MAX, 0, 0}}});
    EXPECT_TRUE(mentions(heard(), "outside the world"));
    EXPECT_TRUE(world.groups.empty());
    say(protocol::Assemble{CellBox::at({3, -1, 0})});
    EXPECT_TRUE(mentions(heard(), "Assembled 1 block, 2.4 t"));
}

TEST(Replication, TheClientsCopyMatchesThroughEditsAndTravel) {
    Stage stage(make_world("terrain", {.unload = true}));
    World& world = stage.world();
    Stage::Puppet& actor = *ok(stage.join("ann", {WorldPos(0, 40, 0)}));
    Actor& player = world.players.at("ann");
    const VolumeId ship = build(world, {{5, 60, 5}, {20, 62, 9}}, "oak_planks").record.id;
    drive(world, world.groups.at(ship), Velocity());

    Random random(11);
    constexpr std::array kinds{"air", "glowstone", "oak_slab[waterlogged=true]", "stone"};
    for (int round = 0; round < 12; ++round) {
        const Cell corner = random_cell(random, {{-40, -10, -40}, {20, 20, 20}});
        fill(world, {corner, corner + Int3(round % 3 * 7)}, kinds[round % 4]);
        ok(fill_cells(world, ship, {{round, 1, 0}, Cell{round, 1, 0} + Int3(round % 2 * 11)}, block(kinds[round % 2])));
        ok(stage.step());
    }
    ok(actor.client.receive());
    expect_replica_matches(actor.client, world);
    EXPECT_EQ(actor.client.replica()->groups().size(), 1U);

    const size_t at_home = actor.client.replica()->world().section_count();
    for (const double x : {1000.0, 0.0}) {
        place_actor(world, player, {VolumeId::world, GridPos(x, 100, 0)});
        for (int tick = 0; tick < 110; ++tick) ok(stage.step());
        ok(actor.client.receive());
        expect_replica_matches(actor.client, world);
        EXPECT_EQ(actor.client.replica()->groups().size(), x == 0.0 ? 1U : 0U);
        EXPECT_LT(actor.client.replica()->world().section_count(), 2 * at_home);
        EXPECT_LT(world.terrain.section_count(), 3 * at_home);
    }
}

TEST(Replication, GroupsAreDrawnTwoTicksBehindAndBetweenTicks) {
    Stage stage(make_world("flat"));
    Stage::Puppet& actor = *ok(stage.join("ann", {WorldPos(0, 0, 0)}));
    Group& block = build(stage.world(), CellBox::at({0, 10, 0}), "stone");
    drive(stage.world(), block, Velocity{{2, 0, 0}});
    for (int tick = 0; tick < 200; ++tick) ok(stage.step());
    const GroupCopy& copy = actor.client.replica()->groups().at(block.record.id);
    // The client last ticked when the server had done 199.
    EXPECT_NEAR(copy.pose_at(1.0).origin.xyz.x, 19.7, 0.001);
    EXPECT_NEAR(copy.pose_at(0.25).origin.xyz.x, 19.625, 0.001);
}

TEST(Replication, OnALiveServerThePlayerIsHeldUntilTheGroundArrives) {
    Server server(make_world("terrain", {.threads = 2, .lockstep = false, .unload = true}));
    auto [near_end, far_end] = net::make_loopback();
    server.accept(std::move(far_end));
    Client client(std::move(near_end), "ann", 96);
    std::optional<WorldPos> spawn;
    for (int ticks_free = 0; ticks_free < 20; ticks_free += client.can_move() ? 1 : 0) {
        ok(server.tick());
        if (!spawn) spawn = position_of(server.world(), server.world().players.at("ann"));
        ok(client.receive());
        client.tick({});
    }
    EXPECT_TRUE(near(client.walker().feet.xyz, spawn->xyz, 1e-6));
    EXPECT_TRUE(client.walker().grounded);
}

TEST_F(Requests, AGuestCannotChangeModeOrEatInAnInstant) {
    using enum protocol::Act::Verb;
    Actor& player = join();
    say(protocol::Act{switch_mode});
    EXPECT_EQ(player.record.mode, GameMode::survival);
    EXPECT_TRUE(mentions(heard(), "owner"));

    player.get<Survival>().hunger.food = 3;
    player.record.inventory.held() = {*content().find_item("bread"), 2};
    say(protocol::Act{finish_eating});
    say(protocol::Act{begin_eating});
    say(protocol::Act{finish_eating});
    EXPECT_EQ(player.get<Survival>().hunger.food, 3);
}

TEST_F(Requests, ABlowFromAfarMissesAndNonsenseEndsTheConnection) {
    join();
    const Footing afar{VolumeId::world, GridPos(12, 0, 0)};
    const Actor& sheep = spawn_entity(world, *content().find_entity_kind("sheep"), afar);
    say(protocol::Attack{sheep.record.id});
    say(protocol::Attack{ActorId{999}});
    say(SlotClick{SlotArea::block, 200});
    EXPECT_EQ(sheep.record.health.points, 8.0);
    EXPECT_EQ(heard(), "");
    for (const auto& [message, cause] : std::initializer_list<std::pair<protocol::ToServer, const char*>>{
             {protocol::FillGrid{1'000'000}, "no recipe"},
             {protocol::WriteSign{"a\nb\nc\nd\ne"}, "4 lines"},
             {SlotClick{static_cast<SlotArea>(77)}, "no area"},
             {SlotGesture{static_cast<SlotGesture::Kind>(77), {}}, "no way to move items"},
             {protocol::Act{static_cast<protocol::Act::Verb>(77)}, "no verb"}}) {
        say(message);
        EXPECT_TRUE(mentions(heard(), cause));
        connect();
        join();
    }
}

}  // namespace unmoor::test
