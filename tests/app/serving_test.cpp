#include <csignal>
#include <set>
#include <thread>

#include "content/json.hpp"
#include "server/player_list.hpp"
#include "store/upkeep.hpp"
#include "store/world_file.hpp"
#include "support/served.hpp"
#include "support/worlds.hpp"
#include "systems/creatures/spawning.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"
#include "world/site.hpp"

namespace unmoor::test {
namespace {

class Serving : public testing::Test {
protected:
    std::unique_ptr<World> open() const { return ok(open_world_folder(folder, shared_content(), {"flat"}, {})); }

    Scratch scratch;
    fs::path folder = scratch / "our world";
};

/// Wherever they are: as blocks, in containers, carried or dropped.
i64 count_everywhere(World& world, const std::string& name, const CellBox& land) {
    const ItemId item = *content().find_item(name);
    i64 total = 0;
    const auto add = [&](const ItemStack& stack) { total += stack.item == item ? stack.count : 0; };
    const auto search = [&](const Volume& volume, const CellBox& box) {
        for (const Cell cell : box) total += content()[volume.block(cell)].type->name == name ? 1 : 0;
        for (const Cell cell : volume.cells_with_data(box)) std::ranges::for_each(volume.data(cell)->slots, add);
    };
    search(*ok(readable(world, VolumeId::world, land)), land);
    for (const auto& [id, group] : world.groups) search(group.grid, group.grid.bounds());
    for (const auto& [id, entity] : world.entities) add(entity.record.stack);
    for (const auto& [who, player] : world.players) Inventory(player.record.inventory).for_each_stack(add);
    return total;
}

void put_chest(World& world, VolumeId volume, Cell cell, const char* item, u8 count) {
    ok(fill_cells(world, volume, CellBox::at(cell), block("chest")));
    Site chest(world, volume, cell);
    BlockData data = chest.data();
    data.slots[0] = {*content().find_item(item), count};
    chest.store(data);
}

}  // namespace

TEST_F(Serving, ItMakesAWorldTakesPlayersAndCommandsAndStopsCleanlyOnASignal) {
    {
        Served server(folder);
        EXPECT_TRUE(mentions(server.err(), "only this machine can join"));
        Visitor ann(server, scratch / "ann", "ann");
        EXPECT_EQ(server.ask("players"), "1 here: ann");
        EXPECT_EQ(server.ask("/op ann"), "ann is an operator");
        EXPECT_TRUE(mentions(server.ask("frobnicate"), "no command"));
        server.end_input();
        ann.client.send(protocol::Say{"/give diamond 5"});
        while (ann.client.inventory().count(*content().find_item("diamond")) == 0) ok(ann.tick());
        Process second({server_program(), "serve", folder.string(), "--port", "0"});
        EXPECT_EQ(second.wait(), 1);
        EXPECT_TRUE(mentions(second.err(), "already open"));
        EXPECT_EQ(server.stop(SIGINT), 0);
        EXPECT_TRUE(fails_with(ann.tick(), "the server has stopped"));
        EXPECT_TRUE(mentions(server.err(), "<ann> /give diamond 5"));
    }
    EXPECT_EQ(open()->players.at("ann").record.inventory.count(*content().find_item("diamond")), 5);
    Served again(folder);
    EXPECT_THROW(Visitor(again, scratch / "impostor", "ann"), std::runtime_error);
    EXPECT_TRUE(mentions(again.err(), "someone else's"));
    again.ask("stop");
    EXPECT_EQ(again.wait(), 0);
}

TEST_F(Serving, BadSettingsOrATakenPortStopItWithTheCause) {
    const Served first(scratch / "first");
    Process second(
        {server_program(), "serve", folder.string(), "--port", first.address.substr(10), "--generator", "flat"});
    EXPECT_EQ(second.wait(), 1);
    EXPECT_TRUE(mentions(second.err(), "cannot listen on " + first.address));
    scratch.write(folder / "server.json", R"({"alow_list": true})");
    Process third({server_program(), "serve", folder.string(), "--port", "0"});
    EXPECT_EQ(third.wait(), 1);
    EXPECT_TRUE(mentions(third.err(), "alow_list"));
}

TEST_F(Serving, BackupsRotateAndOneIsRestoredWithItsPlayersAndKey) {
    fs::create_directories(folder);
    scratch.write(folder / "server.json", R"({"backup_minutes": 0.01, "backups_kept": 2, "password": "pw"})");
    const auto backups_made = [](const Served& server) {
        return split(replace_all(server.err(), "backed up", "\1"), '\1').size() - 1;
    };
    {
        Served server(folder);
        const Visitor ann(server, scratch / "ann", "ann", "pw");
        server.ask("spawn gold_block 2 5 1 5");
        EXPECT_EQ(server.ask("save"), "Saved");
        const size_t before = backups_made(server);
        ASSERT_TRUE(eventually([&] { return backups_made(server) >= before + 3; }));
        EXPECT_EQ(Process({server_program(), "backup", folder.string(), (scratch / "by hand").string()}).wait(), 0);
        Process sound({server_program(), "verify", folder.string()});
        EXPECT_EQ(sound.wait(), 0);
        EXPECT_FALSE(mentions(sound.err(), "stand-in")) << "it must know the blocks of the game's own mod";
    }
    const std::set<fs::path> kept(fs::directory_iterator(folder / "backups"), {});
    ASSERT_EQ(kept.size(), 2U);
    scratch.write(folder / "world.sqlite", "ruined");
    Process verify({server_program(), "verify", folder.string()});
    EXPECT_EQ(verify.wait(), 1);
    EXPECT_TRUE(mentions(verify.err(), "not an SQLite file"));

    // As the manual says.
    fs::rename(folder, scratch / "ruined");
    EXPECT_EQ(Process({server_program(), "backup",
                       (scratch / "ruined" / "backups" / kept.rbegin()->filename()).string(), folder.string()})
                  .wait(),
              0);
    EXPECT_EQ(contents_of(folder / "server-key.pem"), contents_of(scratch / "ruined" / "server-key.pem"));
    for (const fs::path& restored : {folder, scratch / "by hand"}) {
        Served server(restored);
        EXPECT_TRUE(mentions(server.ask("list"), "8 blocks"));
        const Visitor ann(server, scratch / "ann", "ann", "pw");
    }
}

// A boat with cargo and a rider sails from section to section. Meanwhile the rider lays and mines slime on its deck,
// and a hut with a full chest is assembled and moored over and over.
TEST_F(Serving, KilledAtAnyMomentItHasEveryBlockItemAndShipAndLosesAtMostTwoSeconds) {
    const CellBox land{{-8, 0, -8}, {12, 8, 12}};
    {
        const auto world = open();
        world->record.rules.set(rule::mob_spawning, 0);
        world->record.rules.set(rule::weather_cycle, 0);
        Group& boat = build(*world, {{0, 40, 0}, {8, 40, 8}}, "obsidian");
        put_chest(*world, boat.record.id, {8, 1, 8}, "diamond", 37);
        drive(*world, boat, Velocity{{25, 0, 0}});
        fill(*world, {{0, 0, 0}, {3, 1, 3}}, "bricks");
        put_chest(*world, VolumeId::world, {1, 2, 1}, "coal", 21);
        Actor& ann = *ok(enroll_player(*world, "ann"));
        place_actor(*world, ann, {boat.record.id, GridPos(4.5, 1, 5.5)});
        ann.record.inventory.add(content(), *content().find_item("slime_block"), 30);
        ok(save_now(*world));
        ok(ok(PlayerList::read(folder)).set("ann", {.key = ""}));
    }
    Random random(9);
    for (int round = 0; round < 8; ++round) {
        Served server(folder);
        Visitor ann(server, scratch / "ann", "ann");
        ann.client.set_look({0.0, -0.7});
        for (int left = random.between(5, 70); left > 0; --left) {
            const auto aim = ann.client.target();
            const bool is_laid = aim && aim->cell.y == 1;
            ok(ann.tick({.attack = is_laid, .use = !is_laid && left % 2 == 0}));
            if (left % 3 != 0) continue;
            const std::string groups = server.ask("list");
            const size_t end = groups.find(": 33 blocks");
            const size_t start = groups.rfind(' ', end);
            server.ask(end == std::string::npos ? "assemble -1 0 -1 4 3 4"
                                                : "moor" + groups.substr(start, end - start));
        }
        const u64 seen = ann.client.replica()->server_tick();
        std::this_thread::sleep_for(std::chrono::microseconds(random.between(0, 50'000)));
        ASSERT_EQ(server.stop(SIGKILL), 128 + SIGKILL);

        // The next server finds the folder just as this one left it.
        const fs::path copy = scratch / text("{}", round);
        fs::copy(folder, copy);
        EXPECT_TRUE(ok(verify_world(copy, shared_content())).damaged.empty());
        const auto world = ok(open_world_folder(copy, shared_content(), {}, {}));
        EXPECT_GE(world->record.tick + 40, seen);
        for (const auto& [name, count] : {std::pair("obsidian", 81),
                                          {"diamond", 37},
                                          {"slime_block", 30},
                                          {"bricks", 32},
                                          {"coal", 21},
                                          {"chest", 2}}) {
            EXPECT_EQ(count_everywhere(*world, name, land), count) << name << " in round " << round;
        }
        EXPECT_EQ(world->players.at("ann").record.footing.frame, VolumeId{1});
        EXPECT_NEAR(world->groups.at(VolumeId{1}).record.pose.origin.xyz.x,
                    1.25 * static_cast<double>(world->record.tick), 12.5 * (round + 1));
        if (round < 7) continue;
        EXPECT_GT(world->record.last_group_id, 8U);
        EXPECT_GT(world->players.at("ann").record.statistics[Statistic::blocks_mined], 3);
    }
}

TEST_F(Serving, BotsPlayAndReport) {
    fs::create_directories(folder);
    scratch.write(folder / "server.json", R"({"everyone_is_operator": true})");
    const Served server(folder);
    const char* const seconds = under_tsan ? "90" : "12";
    Process bots(
        {server_program(), "bots", server.address, "--count", "6", "--clusters", "2", "--seconds", seconds, "--json"});
    ASSERT_EQ(bots.wait(), 0) << bots.err();
    const Json report = ok(Json::parse(bots.out()));
    Members figures(report);
    EXPECT_EQ(figures.number("connected", 0, 0, 1e9), 6.0);
    for (const char* key : {"ticks_per_second", "bytes_per_second_each", "server_p99_tick_ms", "server_mb",
                            "blocks_dug", "blocks_placed", "seconds_riding"}) {
        EXPECT_GT(figures.number(key, 0, 0, 1e9), 0.0) << key;
    }
}

}  // namespace unmoor::test
