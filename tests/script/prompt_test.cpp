#include "game/open.hpp"
#include "script/mod_loader.hpp"
#include "support/party.hpp"
#include "support/process.hpp"

// `/lua`, tracebacks, and how `print` shows values.

namespace unmoor::test {
namespace {

class LuaPrompt : public testing::Test {
protected:
    /// With no Lua, the world has no mod.
    std::unique_ptr<World> open(const std::string& lua = "", const std::string& library = "") const {
        fs::create_directories(scratch / "m" / "lib");
        scratch.write("m/mod.json", R"({"name": "m"})");
        scratch.write("m/init.lua", lua);
        scratch.write("m/lib/maths.lua", library);
        const LoadedMods mods = load_mods(
            lua.empty() ? std::vector<std::string>() : std::vector{(scratch / "m").string()}, shared_content());
        return ok(open_world(mods.content, nullptr, {"flat"}, {.kinds = mods.kinds, .mods = mods.mods}));
    }

    Scratch scratch;
};

}  // namespace

TEST_F(LuaPrompt, ItRunsExpressionsAndStatementsAndKeepsItsVariables) {
    Party party(open());
    const auto lua = [&](const std::string& code) { return ok(party.console("lua " + code)); };
    EXPECT_EQ(lua("6 * 7, nil, 'a  b'"), "42 nil a  b");
    EXPECT_EQ(lua("n = 0 for i = 1, 4 do n = n + i end"), "Done");
    EXPECT_EQ(lua("print('first') print(n) return n + 1"), "first\n10\n11");
    EXPECT_EQ(lua("world:set({0, 5, 0}, 'glass')"), "Done");
    EXPECT_EQ(party.world.terrain.block({0, 5, 0}), block("glass").state);
    EXPECT_EQ(lua("world, player, world:spawn_group{{{0, 9, 0}, 'stone'}}"), "world nil group 1");
    EXPECT_TRUE(fails_with(party.console("lua if then"), "lua:1: unexpected symbol near 'then'"));
    EXPECT_TRUE(fails_with(party.console("lua print('so far') error('no')"), "so far\nlua:1: no"));
    EXPECT_EQ(lua("io, os, load, debug"), "nil nil nil nil");
    EXPECT_TRUE(fails_with(party.console("lua world:step()"), "a mod may not call this"));
    EXPECT_LT(lua("for i = 1, 1e4 do print(i) end").size(), 4100U);
}

TEST_F(LuaPrompt, OnlyAnOperatorOrAConsoleHasIt) {
    Party party(
        open("unmoor.register_command('by', {run = function(world, _, words) "
             "return world:command(table.concat(words, ' ')) end})"));
    ASSERT_NE(party.world.record.rules[rule::cheats], 0);
    Party::Guest& ann = party.join("ann");
    for (const char* line : {"lua 1", "reload"}) {
        EXPECT_TRUE(mentions(party.say(ann, text("/{}", line)), "you may not use"));
        EXPECT_TRUE(fails_with(party.console(text("by {}", line)), "needs a running server"));
    }
    ok(party.console("op ann"));
    party.say(ann, "");
    EXPECT_EQ(party.say(ann, "/lua {player}"), "{player ann}\n");
}

TEST_F(LuaPrompt, ItReachesAModsGlobalsAndAnOverrunEndsOnlyTheLine) {
    Party party(
        open("speed = 3 function report() print('speed', speed) end "
             "unmoor.register_command('speed', {run = function() return tostring(speed) end})"));
    EXPECT_EQ(ok(party.console("lua speed")), "nil");
    EXPECT_EQ(ok(party.console("lua @m speed = speed + 1 report()")), "speed 4");
    EXPECT_TRUE(fails_with(party.console("lua @n 1"), "no mod \"n\"; it has m"));
    const std::string hoard = "local s = ('x'):rep(1 << 20) for i = 1, 1e9 do t[i] = s .. i end";
    for (const std::string where : {"lua ", "lua @m "}) {
        ok(party.console(where + "kept = 5"));
        EXPECT_TRUE(fails_with(party.console(where + "while true do end"), "budget of instructions"));
        EXPECT_TRUE(fails_with(party.console(text("{}t = {{}} {}", where, hoard)), "budget of memory"));
        EXPECT_EQ(ok(party.console(where + "for i = 1, 1e4 do end return kept, t")), "5 nil");
    }
    EXPECT_EQ(ok(party.console("speed")), "4");
    ok(party.console("lua t = {}"));
    EXPECT_TRUE(fails_with(party.console("lua " + hoard), "All variables of /lua are gone"));
    EXPECT_EQ(ok(party.console("lua for i = 1, 1e4 do end return kept")), "nil");
}

TEST_F(LuaPrompt, TablesAreShownInOrderAndWithinLimits) {
    Party party(open());
    const auto lua = [&](const std::string& code) { return ok(party.console("lua " + code)); };
    EXPECT_EQ(lua(R"({1, 'two\n', {}, z = true, a = {b = 1.5}, ['end'] = print, [9] = 0, ['a b'] = false})"),
              R"({1, "two\n", {}, [9] = 0, a = {b = 1.5}, ["a b"] = false, ["end"] = function, z = true})");
    EXPECT_EQ(lua("local twice = {1} local t = {twice, twice} t.me = t return t"), "{{1}, {1}, me = <cycle>}");
    EXPECT_EQ(lua("{setmetatable({}, {__tostring = function() return 'mine' end})}"), "{mine}");
    EXPECT_EQ(lua("local t = {} for i = 1, 1e4 do t = {t} end return t"), "{{{{{{{{{...}}}}}}}}}");
    EXPECT_TRUE(lua("local t = {} for i = 1, 1e6 do t[i] = i end return t").ends_with("199, 200, ...}"));

    open("print('in a mod', {x = {1}})");
    Process scene({server_program(), "sim", scratch.write("scene.lua", "print({1, a = 'b'}, 2)").string(), "--mod",
                   (scratch / "m").string()});
    EXPECT_EQ(scene.wait(), 0);
    EXPECT_EQ(scene.out(), "{1, a = \"b\"}\t2\n");
    EXPECT_TRUE(mentions(scene.err(), "m: in a mod {x = {1}}"));
}

TEST_F(LuaPrompt, AnErrorComesWithTheFramesOfTheModAlone) {
    Party party(open(R"(local maths = require "lib.maths"
                        function sink(n) return 1 + sink(n) end
                        unmoor.on("player_joined", function()
                          table.sort({1, 2}, function() maths.double() end)
                        end))",
                     "return {double = function(n)\n return n * 2 end}"));
    party.server.admission.settings.everyone_is_operator = true;
    Party::Guest& ann = party.join("ann");
    party.run(4);
    EXPECT_TRUE(mentions(Party::heard(ann),
                         "the mod m has failed: m/lib/maths.lua:2: attempt to perform arithmetic on a nil value "
                         "(local 'n')\n"
                         "  m/lib/maths.lua:2: in function 'double'\n"
                         "  m/init.lua:4: in the function from line 4\n"
                         "  m/init.lua:4: in the function from line 3\n"));
    const std::string overflow = party.say(ann, "/lua @m sink()");
    EXPECT_TRUE(mentions(overflow, "m/init.lua:2: in function 'sink'\n  ...\n"));
    EXPECT_LT(split(overflow, '\n').size(), 20U);
}

}  // namespace unmoor::test
