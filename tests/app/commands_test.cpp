#include <csignal>

#include "support/nbt_writer.hpp"
#include "support/process.hpp"
#include "systems/blueprints/paste.hpp"
#include "world/assemble.hpp"

namespace unmoor::test {
namespace {

testing::AssertionResult exits(Process& process, int status) {
    if (process.wait() == status) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "status " << process.wait() << ": " << process.err();
}

testing::AssertionResult refuses(const std::vector<std::string>& command, int status, std::string_view cause) {
    Process process(command);
    if (auto exited = exits(process, status); !exited) return exited;
    if (!process.out().empty()) return testing::AssertionFailure() << "it printed " << process.out();
    return mentions(process.err(), cause);
}

}  // namespace

TEST(Commands, BadUsageExitsTwo) {
    EXPECT_TRUE(refuses({server_program()}, 2, "subcommand"));
    EXPECT_TRUE(refuses({server_program(), "tour"}, 2, "subcommand"));
    EXPECT_TRUE(refuses({game_program(), "play"}, 2, "WORLD"));
    EXPECT_TRUE(refuses({game_program(), "sail"}, 2, "sail"));
    EXPECT_TRUE(refuses({server_program(), "bench", "sail"}, 2, "sail"));
    EXPECT_TRUE(refuses({game_program(), "sim", "a.lua", "--threads", "0"}, 2, "--threads"));
    EXPECT_TRUE(refuses({game_program(), "inspect", "a.nbt", "--at", "1,2"}, 2, "X,Y,Z"));
}

TEST(Commands, AFailureExitsOneWithItsCauseAndMakesNothing) {
    const Scratch folder;
    const std::string world = (folder / "world").string();
    const std::string cut = folder.write("cut.schem", nbt::boat().substr(0, 60)).string();
    EXPECT_TRUE(refuses({server_program(), "sim", "missing.lua"}, 1, "missing.lua: no such file"));
    EXPECT_TRUE(refuses({server_program(), "inspect", cut, "--json"}, 1, "cut.schem: its gzip data is cut off"));
    EXPECT_TRUE(refuses({game_program(), "launch", cut, "--world", world}, 1, "cut off"));
    EXPECT_TRUE(refuses({game_program(), "play", world}, 1, "no display"));
    EXPECT_FALSE(fs::exists(world));
}

TEST(Commands, InspectPrintsOneObject) {
    const Scratch folder;
    const nbt::Fields palette{{"minecraft:air", nbt::int32(0)},
                              {"minecraft:stone", nbt::int32(1)},
                              {"mod:\"x\"_slab[type=top]", nbt::int32(2)}};
    const std::string file =
        folder.write("any name.txt", nbt::file(nbt::sponge(4, 1, 1, palette, std::string("\1\0\2\1", 4)))).string();
    Process inspect({server_program(), "inspect", "--at", "2,0,0", file, "--json", "--at", "1,0,0"});
    ASSERT_TRUE(exits(inspect, 0));
    EXPECT_EQ(inspect.out(),
              R"({"at":["mod:\"x\"_slab","minecraft:air"],"blocks":3,"format":"sponge","names":{"minecraft:stone":2,)"
              R"("mod:\"x\"_slab":1},"size":[4,1,1],"stand_ins":{"mod:\"x\"_slab":"stone_brick_slab"}})"
              "\n");
    EXPECT_TRUE(refuses({server_program(), "inspect", file, "--at", "4,0,0"}, 1, "4,0,0 is outside"));
}

TEST(Commands, ASceneGetsItsArgumentsAndItsErrorsNameTheLine) {
    const Scratch folder;
    folder.write("helper.lua", "return '|'");
    const std::string scene =
        folder.write("scene.lua", "\xef\xbb\xbfprint(table.concat(arg, (require 'helper')))\r\n").string();
    Process echo({server_program(), "sim", scene, "--threads", "1", "--", "--threads", "a b"});
    ASSERT_TRUE(exits(echo, 0));
    EXPECT_EQ(echo.out(), "--threads|a b\n");

    folder.write("scene.lua", "local world = unmoor.open{generator = 'flat'}\nworld:join('a'):screenshot('x.png')");
    EXPECT_TRUE(refuses({server_program(), "sim", scene}, 1, "scene.lua:2: screenshot: this program has no graphics"));
}

TEST(Commands, APasteGoesIntoTheWorldOrBecomesAGroup) {
    const Scratch folder;
    const fs::path scene = folder.write("scene.lua", R"(
        local world = unmoor.open{generator = "flat"}
        world:paste(arg[1], {30, -3, 30})
        local boat = world:paste(arg[1], {0, 0, 0}, {group = true})
        print(world:count({30, -3, 30}, {40, 2, 34}, "oak_planks"), world:get({35, -1, 32}), boat:block_count()))");
    Process paste({server_program(), "sim", scene.string(), "--", folder.write("boat.schem", nbt::boat()).string()});
    ASSERT_TRUE(exits(paste, 0));
    EXPECT_EQ(paste.out(), "170\tair\t170\n");
}

TEST(Commands, AStopSignalSavesAndAKillLeavesAWholeWorld) {
    const Scratch folder;
    // It hands one block back and forth between the world and a group for ever, or reports where the block is.
    const std::string scene = folder
                                  .write("scene.lua", R"(
        local world = unmoor.open{generator = "flat", path = arg[1]}
        local p = {0, 50, 0}
        if arg[2] == "report" then return print(#world:groups() + world:count(p, p, "bricks")) end
        world:set(p, "bricks")
        if arg[2] ~= "churn" then
          io.stderr:write("ready\n")
          while true do if arg[2] == "poll" then os.time() end end
        end
        for round = 1, math.huge do
          local group = world:assemble(p, p)
          world:step(7)
          group:remove()
          world:set(p, "bricks")
          world:step(6)
          if round == 20 then world:save() io.stderr:write("ready\n") end
        end)")
                                  .string();
    // TSan holds a signal back until the thread calls the C library, which an empty loop in Lua never does.
    const char* const idle = under_tsan ? "poll" : "idle";
    for (const auto& [signal, task] :
         {std::pair(SIGTERM, idle), std::pair(SIGINT, idle), std::pair(SIGKILL, "churn")}) {
        const std::string world = (folder / text("world{}", signal)).string();
        Process running({server_program(), "sim", scene, "--", world, task});
        ASSERT_TRUE(eventually([&] { return mentions(running.err(), "ready") || !running.running(); }));
        EXPECT_EQ(running.stop(signal), signal == SIGKILL ? 128 + SIGKILL : 1) << running.err();
        Process report({server_program(), "sim", scene, "--", world, "report"});
        ASSERT_TRUE(exits(report, 0));
        EXPECT_EQ(report.out(), "1\n");
    }
}

TEST(Commands, TheServerLinksNoGraphics) {
    Process libraries({"ldd", server_program()});
    ASSERT_TRUE(exits(libraries, 0));
    EXPECT_TRUE(mentions(libraries.out(), "libJolt"));
    for (const char* library : {"libSDL", "libepoxy", "libGL", "libfreetype"}) {
        EXPECT_FALSE(mentions(libraries.out(), library));
    }
}

TEST(SharedScene, AShipFromARealFileFloatsSailsAndIsSaved) {
    SKIP_WITHOUT_SHARED();
    Process scene({server_program(), "sim", shared("scenes/real_ship.lua").string()});
    EXPECT_TRUE(exits(scene, 0));
}

}  // namespace unmoor::test
