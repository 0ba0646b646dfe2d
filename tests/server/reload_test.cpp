#include <csignal>

#include "net/loopback.hpp"
#include "server/commands.hpp"
#include "server/server.hpp"
#include "store/world_file.hpp"
#include "support/served.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/seats.hpp"
#include "world/site.hpp"

namespace unmoor::test {
namespace {

/// A dedicated server with a password and one mod.
class Reloading : public testing::Test {
protected:
    Reloading() {
        for (const char* folder : {"world", "m"}) fs::create_directories(scratch / folder);
        scratch.write("world/mods.json", R"({"mods": ["../m"]})");
        scratch.write("world/server.json", R"({"password": "sesame", "tick_limit_seconds": 2})");
        scratch.write("m/mod.json", R"({"name": "m"})");
    }

    static std::string chat_until(Visitor& visitor, std::string_view words) {
        std::string heard;
        EXPECT_TRUE(eventually([&] {
            ok(visitor.tick());
            for (const protocol::ChatLine& line : visitor.client.take_chat()) heard += line.words + "\n";
            return mentions(heard, words) && visitor.client.can_move();
        })) << heard;
        return heard;
    }

    Scratch scratch;
};

/// A server on this thread, whose world the test opens.
class ReloadingInLockstep : public testing::Test {
protected:
    ReloadingInLockstep() {
        auto [near_end, far_end] = net::make_loopback();
        server->accept(std::move(far_end), true);
        client.emplace(std::move(near_end), "ann", 32);
        while (!client->can_move()) run(1);
    }

    Result<std::unique_ptr<World>> open() {
        UNMOOR_LET(world, open_world_folder(scratch / "world", shared_content(), {"flat"}, {}));
        const WorldOpener same{{}, [this] { return open(); }};
        const WorldOpener failing{{}, []() -> Result<std::unique_ptr<World>> { return fail("it will not open"); }};
        world->get<Reloadable>() = {[this, same, failing] { return Result(opening_fails ? failing : same); }, same};
        return std::move(world);
    }

    void run(int ticks, const Controls& controls = {}) {
        for (; ticks > 0; --ticks) {
            ok(client->receive());
            client->tick(controls);
            ok(server->awaits_players() ? server->exchange() : server->tick());
        }
    }

    void begin_reload() {
        ok(run_command({server->world(), nullptr, true, server.get()}, "reload"));
        ASSERT_TRUE(eventually([&] { return server->reload.is_due(); }));
    }

    std::string last_chat_line() { return client->take_chat().at(0).words; }

    Scratch scratch;
    bool opening_fails = false;
    std::unique_ptr<Server> server = std::make_unique<Server>(ok(open()));
    std::optional<Client> client;
};

}  // namespace

TEST_F(Reloading, ClientsStayAndGetTheNewContentAndABrokenModChangesNothing) {
    const std::string first = R"(
        unmoor.register_block("m:old", {like = "stone"})
        unmoor.on("world_opened", function(world) world.data.openings = (world.data.openings or 0) + 1 end))";
    scratch.write("m/init.lua", first + " version = 1");
    Served server(scratch / "world");
    Visitor ann(server, scratch / "ann", "ann", "sesame");
    server.ask("op ann");
    server.ask("lua world:set({3, 0, 3}, 'm:old') world:player('ann'):give('diamond', 5)");
    server.ask("lua world:player('ann'):teleport{7.5, 0, 9.5}");

    scratch.write("m/init.lua", first + "\nlocal function half() return nil / 2 end\nversion = half()");
    ann.client.send(protocol::Say{"/reload"});
    const std::string refusal = chat_until(ann, "the old mods go on");
    EXPECT_TRUE(mentions(refusal, "m/init.lua:4: attempt to perform arithmetic"));
    EXPECT_TRUE(mentions(refusal, "\n  m/init.lua:5: in the main chunk"));
    EXPECT_FALSE(mentions(refusal, scratch.path().string()));
    EXPECT_EQ(server.ask("lua @m version, world.data.openings"), "1 1");

    // The new block comes first, so the old one gets another id.
    scratch.write("m/init.lua", "unmoor.register_block('m:new', {like = 'glass'})" + first + " version = 2");
    server.ask("reload");
    EXPECT_EQ(chat_until(ann, "Reloaded"), "Reloaded m\n");
    const Replica& replica = *ann.client.replica();
    EXPECT_TRUE(replica.content().find_block("m:new"));
    EXPECT_EQ(replica.content()[replica.world().block({3, 0, 3})].type->name, "m:old");
    EXPECT_TRUE(near(ann.client.walker().feet.xyz, {7.5, 0, 9.5}, 0.01));
    EXPECT_EQ(ann.client.inventory().count(*replica.content().find_item("diamond")), 5);
    EXPECT_TRUE(eventually([&] { return ann.tick() && server.ask("lua @m version, world.data.openings") == "2 2"; }));
    EXPECT_FALSE(mentions(server.err(), "ann left"));
    EXPECT_THROW(Visitor(server, scratch / "bob", "bob"), std::runtime_error) << "strangers still need the password";
    EXPECT_EQ(server.stop(SIGTERM), 0) << server.err();
}

TEST_F(Reloading, OneWhoIsBannedWhileAwayDoesNotComeBack) {
    Served server(scratch / "world");
    Visitor ann(server, scratch / "ann", "ann", "sesame");
    server.ask("reload");
    ASSERT_TRUE(eventually([&] { return mentions(server.err(), "Reloaded m"); })) << server.err();
    server.ask("ban ann");
    EXPECT_TRUE(eventually([&] { return !ann.tick(); }));
    EXPECT_EQ(server.ask("players"), "0 here");
}

TEST_F(Reloading, APlayerKeepsTheirPlaceThoughTheServerFillsAndANeighbourMistypes) {
    scratch.write("world/server.json", R"({"password": "sesame", "player_limit": 1})");
    Served server(scratch / "world");
    Visitor ann(server, scratch / "ann", "ann", "sesame");
    server.ask("reload");
    ASSERT_TRUE(eventually([&] { return mentions(server.err(), "Reloaded m"); })) << server.err();
    const Visitor bob(server, scratch / "bob", "bob", "sesame");
    EXPECT_THROW(Visitor(server, scratch / "cat", "cat", "sesam"), std::runtime_error);
    chat_until(ann, "Reloaded");
    EXPECT_FALSE(mentions(server.err(), "the server is full"));
}

TEST_F(Reloading, BotsGetTheNewContent) {
    Served server(scratch / "world");
    Process bots({server_program(), "bots", server.address, "--password", "sesame", "--count", "1", "--clusters", "1",
                  "--view", "32", "--seconds", "600"});
    ASSERT_TRUE(eventually([&] { return mentions(server.err(), "-1 joined"); })) << server.err();
    scratch.write("m/init.lua", "unmoor.register_block('m:new', {like = 'glass'})");
    server.ask("reload");
    ASSERT_TRUE(eventually([&] { return mentions(server.err(), "Reloaded m"); })) << server.err();
    ASSERT_TRUE(eventually([&] { return server.ask("lua #world:players()") == "1"; }));
    server.ask("lua world:players()[1]:give('m:new', 1)");
    const u64 given = std::stoull(server.ask("lua world:tick()"));
    ASSERT_TRUE(eventually([&] { return std::stoull(server.ask("lua world:tick()")) > given + 20; }));
    EXPECT_FALSE(mentions(bots.err(), "a bot is out")) << bots.err();
}

TEST_F(ReloadingInLockstep, ADriverKeepsTheSeatAndTheCraftItsSpeed) {
    ok(run_command({server->world(), nullptr, true, server.get()}, "vehicle car 8 1 8 north"));
    run(30);
    {
        World& world = server->world();
        const Group& car = world.groups.begin()->second;
        Site seat(world, car.record.id, car.find<Craft>()->of(vehicle_part::seat).front().cell);
        ASSERT_TRUE(take_seat(seat, world.players.at("ann")));
    }
    const Controls ahead{.walk = {.forward = 1}};
    run(40, ahead);
    const GroupRecord before = server->world().groups.begin()->second.record;
    const u64 tick = server->world().record.tick;
    const double speed = glm::length(before.velocity.linear);
    ASSERT_GT(speed, 3.0);

    begin_reload();
    ok(Server::finish_reload(server));
    EXPECT_EQ(server->owner_name(), "ann");
    while (server->world().record.tick == tick) run(1, ahead);
    EXPECT_TRUE(server->world().players.at("ann").seating) << "no tick passes without the driver";
    EXPECT_TRUE(client->is_driving());
    EXPECT_EQ(client->frame(), before.id);
    EXPECT_TRUE(near(server->world().groups.at(before.id).record.velocity.linear, before.velocity.linear, 0.1 * speed));
}

TEST_F(ReloadingInLockstep, AClientThatHangsHoldsTheWorldUpOnlyBriefly) {
    for (int reload = 0; reload < 2; ++reload) {
        begin_reload();
        ok(Server::finish_reload(server));
    }
    int rounds = 0;
    for (; server->awaits_players(); ++rounds) ok(server->exchange());
    EXPECT_EQ(rounds, 5 * ticks_per_second);
    run(5);
    EXPECT_TRUE(client->can_move());
    EXPECT_EQ(client->take_chat().size(), 1U);
}

TEST_F(ReloadingInLockstep, AFullDiskOrAWorldThatWillNotOpenLosesNothing) {
    server->world().players.at("ann").record.inventory.add(content(), *content().find_item("diamond"), 3);
    begin_reload();
    {
        const FullDisk full;
        ok(Server::finish_reload(server));
    }
    run(2);
    EXPECT_TRUE(mentions(last_chat_line(), "the old mods go on"));

    opening_fails = true;
    begin_reload();
    ok(Server::finish_reload(server));
    run(5);
    EXPECT_TRUE(mentions(last_chat_line(), "the old mods go on: it will not open"));
    EXPECT_EQ(client->inventory().count(*content().find_item("diamond")), 3);
}

}  // namespace unmoor::test
