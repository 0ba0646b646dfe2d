#include "support/screen.hpp"
#include "support/served.hpp"
#include "support/worlds.hpp"
#include "systems/menus/menus.hpp"
#include "world/actors.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"

namespace unmoor::test {
namespace {

class TwoWindows : public WindowTest {};

}  // namespace

TEST_F(TwoWindows, TheHostInvitesAndDragsARaftWhileTheGuestWalksAndMinesOnIt) {
    Screen host;
    Screen guest;
    const fs::path folder = host.scratch / "world";
    {
        const auto world = ok(open_world_folder(folder, shared_content(), {"ocean", 1, GameMode::creative}, {}));
        const Group& raft = build(*world, {{-5, -1, -12}, {5, 0, -2}}, "oak_planks");
        fill(*world, {{-1, -1, 0}, {1, 0, 2}}, "stone");
        place_actor(*world, *ok(enroll_player(*world, "player")), {raft.record.id, GridPos(5.5, 2, 7.5)});
        ok(save_now(*world));
    }
    host.scratch.write(folder / "server.json", R"({"bind": "127.0.0.1", "port": 0, "password": "ahoy"})");
    host.start({"play", folder.string()});
    host.play({"key Escape"});
    host.click("Invite");
    host.until_logged("listening on ");
    const std::string log = host.log();
    const size_t start = log.find("127.0.0.1:");
    const std::string address = log.substr(start, log.find('\n', start) - start);
    if (fs::exists(share_folder() / "web")) {
        host.click("Copy the link");
        // The reason for a ban is kept in a file, where the test can read what was pasted.
        host.play({"key Escape", "key Escape", "key Return"});
        host.act("type /ban; key space; type Eve:; key space; key ctrl+v");
        host.play({"key Return"});
        EXPECT_TRUE(eventually([&] {
            const fs::path list = folder / "players.json";
            return fs::exists(list) && mentions(contents_of(list), text("https://{}/#password=ahoy", address));
        }));
    } else {
        host.play({"key Escape", "key Escape"});
    }

    guest.launch({});
    guest.until_logged("title: shown");
    guest.click("Join a server");
    guest.act(text("type {}; key Tab; type Bob; key Return", address));
    guest.until_logged("this server needs a password");
    guest.act("key Tab; type ahoy; key Return");
    guest.enter();
    guest.until_shown("in build 1; 1 others near");
    host.until_shown("1 others near");

    // From the rock, the host takes hold of the raft's deck and swings it round.
    host.say("/teleport 0.5 1 0.5");
    host.say("/drag on");
    host.play({"mousemove_relative -- 0 170", "click 3"});
    const Vec3 from = guest.settle();
    guest.act("keydown w");
    host.act("mousemove_relative -- 150 -100");
    guest.until_status([&](const std::string& line) { return glm::distance(Screen::place_in(line), from) > 1.0; });
    guest.play({"keyup w", "mousemove_relative -- 0 330"});
    host.act("mousemove_relative -- 150 0");
    guest.play({"click 1"});
    guest.until_shown("in build 1");

    const auto world = host.quit_and_open(folder);
    guest.until_logged("the server has stopped");
    const Group& raft = world->groups.at(VolumeId{1});
    EXPECT_GT(raft.center().xyz.x, 2.0);
    EXPECT_EQ(raft.grid.block_count(), 11 * 11 * 2 - 1);
    EXPECT_EQ(world->players.at("Bob").record.footing.frame, VolumeId{1});
}

TEST_F(TwoWindows, JoinPlaysOnADedicatedServerAndSaysWhyItCannot) {
    Screen screen;
    Served server(screen.scratch / "world");
    screen.start({"join", server.address, "--name", "Zoë"});
    EXPECT_EQ(server.ask("players"), "1 here: Zoë");
    server.ask("ban Zoë: arson");
    EXPECT_EQ(screen.exit_status(), 1);
    EXPECT_TRUE(mentions(screen.log(), "you are banned: arson"));
    server.stop(SIGTERM);
    screen.launch({"join", server.address});
    EXPECT_EQ(screen.exit_status(), 1);
    EXPECT_TRUE(mentions(screen.log(), "no server is listening there"));
}

}  // namespace unmoor::test
