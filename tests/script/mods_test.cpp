#include <csignal>

#include "game/open.hpp"
#include "game/tick.hpp"
#include "sandbox/pattern_cost.hpp"
#include "script/mod_loader.hpp"
#include "store/world_file.hpp"
#include "support/party.hpp"
#include "support/pictures.hpp"
#include "support/served.hpp"
#include "systems/hulls/pouring.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/hash.hpp"
#include "world/saving.hpp"

namespace unmoor::test {
namespace {

class Modding : public testing::Test {
protected:
    std::string mod(const std::string& name, const std::string& lua, const std::string& more = "") const {
        fs::create_directories(scratch / name / "content");
        scratch.write(fs::path(name) / "mod.json", text(R"({{"name": "{}"{}}})", name, more));
        scratch.write(fs::path(name) / "init.lua", lua);
        return (scratch / name).string();
    }

    static std::unique_ptr<World> open(const std::vector<std::string>& wanted, const fs::path& folder = {}) {
        const LoadedMods mods = load_mods(wanted, shared_content());
        const RunOptions options{.kinds = mods.kinds, .mods = mods.mods};
        return ok(folder.empty() ? open_world(mods.content, nullptr, {"flat"}, options)
                                 : open_world_folder(folder, mods.content, {"flat"}, options));
    }

    /// What an operator hears in the first ticks.
    static std::string news_of(Party& party) {
        party.server.admission.settings.everyone_is_operator = true;
        Party::Guest& ann = party.join("ann");
        party.run(4);
        return Party::heard(ann);
    }

    Scratch scratch;
};

}  // namespace

TEST_F(Modding, TheExamplesWork) {
    Process scene({server_program(), "sim", (share_folder() / "tests" / "script" / "examples.lua").string(), "--mod",
                   "crate", "--mod", (data_folder() / "mods" / "wrecking_ball" / "").string(), "--mod", "mirewood"});
    EXPECT_EQ(scene.wait(), 0) << scene.err();
    EXPECT_FALSE(mentions(scene.err(), "error:")) << scene.err();
}

TEST_F(Modding, TheTutorialWorksAsItIsWritten) {
    const std::string page =
        replace_all(contents_of(fs::canonical(data_folder()).parent_path() / "docs" / "modding.md"), "```", "\1");
    std::vector<std::string> listings;
    for (const std::string_view part : split(page, '\1')) {
        if (part.starts_with("lua\n")) listings.emplace_back(part.substr(3));
    }
    ASSERT_EQ(listings.size(), 3U);
    const std::vector home{"XDG_DATA_HOME=" + scratch.path().string()};
    ASSERT_EQ(Process({server_program(), "new-mod", "bouncy"}, home).wait(), 0);
    scratch.write("unmoor/mods/bouncy/init.lua", listings[0] + listings[1]);
    scratch.write("unmoor/mods/bouncy/test.lua", listings[2] + "print(player:say('/bounces'))");
    Process scene({server_program(), "sim", "test.lua", "--mod", "."}, home, scratch / "unmoor/mods/bouncy");
    EXPECT_EQ(scene.wait(), 0) << scene.err();
    EXPECT_TRUE(mentions(scene.out(), " bounces"));
}

TEST_F(Modding, TheyLoadAfterWhatTheyNeedAndOtherwiseByName) {
    const std::vector<std::string> wanted{mod("a", "", R"(, "depends": ["d"], "after": ["b", "absent"])"),
                                          mod("b", "", R"(, "after": ["a"])"),
                                          mod("c", ""),
                                          mod("d", "", R"(, "depends": ["crate"])"),
                                          mod("e", "", R"(, "depends": ["f"])"),
                                          mod("f", "", R"(, "depends": ["e"])"),
                                          mod("g", "", R"(, "depends": ["nowhere"])"),
                                          mod("h", "", R"(, "depend": [])"),
                                          "unheard_of"};
    const ModPlan plan = plan_mods(wanted);
    std::string order;
    for (const ModFolder& each : plan.mods) order += each.name + " ";
    EXPECT_EQ(order, "crate d b a c ");
    ASSERT_EQ(plan.faults.size(), 5U);
    EXPECT_TRUE(mentions(plan.faults[0], R"(mod.json: "depend" is not a known key)"));
    EXPECT_TRUE(mentions(plan.faults[1], R"(there is no mod "unheard_of")"));
    EXPECT_TRUE(mentions(plan.faults[2], "f is left out: it and e depend on each other"));
    EXPECT_TRUE(mentions(plan.faults[4], "depends on nowhere, which is not installed"));
}

TEST_F(Modding, OneThatCannotLoadIsNamedWithItsLineAndLeftOutWithAllThatItRegistered) {
    const std::string registers = "unmoor.register_block('NAME:block', {like = 'stone'})\n";
    const auto failing = [&](const std::string& name, const std::string& lua, const std::string& more = "") {
        return mod(name, replace_all(registers, "NAME", name) + lua, more);
    };
    std::vector wanted{failing("good", "return {answer = 42}"),
                       failing("user", "assert(unmoor.mod('good').answer == 42 and require('lib.seven') == 7)",
                               R"(, "depends": ["good"])"),
                       failing("syntax", "\nif then"),
                       failing("nil", "local t\nt.x = 1"),
                       failing("value", "unmoor.register_item('value:i', {texture = 'plaid #ffffff'})"),
                       failing("tree", "unmoor.register_tree('tree:t', {like = 'elm'})"),
                       failing("hook", "unmoor.register_group_kind('hook:k', {density = function() return -1 end})"),
                       failing("bare", ""),
                       failing("png", "unmoor.register_item('png:i', {texture = 'png:x.png'})"),
                       failing("heir", "", R"(, "depends": ["nil"])")};
    for (const char* folder : {"user/lib", "png/textures"}) fs::create_directories(scratch / folder);
    scratch.write("user/lib/seven.lua", "\xef\xbb\xbf-- As Windows saves it.\r\nreturn 7\r\n");
    scratch.write("bare/content/x.json", R"({"blocks": [{"name": "ruby", "like": "stone"}]})");
    scratch.write("png/textures/x.png", contents_of(data_folder() / "mods/crate/textures/side.png").substr(0, 90));
    Party party(open(wanted));
    const std::string news = news_of(party);
    for (const char* fault :
         {"syntax/init.lua:3:", "nil/init.lua:3: attempt to index a nil value", R"(value/init.lua:2: item "value:i")",
          R"(tree/init.lua:2: tree "tree:t")", "hook/init.lua:2: its answer must be", R"("ruby" needs a prefix)",
          "png/textures/x.png: it is no sound PNG", "heir is left out: it depends on nil"}) {
        EXPECT_TRUE(mentions(news, fault));
    }
    EXPECT_EQ(party.world.content->block_count(), content().block_count() + 2);
    EXPECT_TRUE(party.world.content->find_block("user:block"));
}

TEST_F(Modding, TheSandboxHasNoFilesProcessesOrBytecode) {
    scratch.write("secret.lua", "return 'secret'");
    const std::string folder = mod("boxed", R"(
        for _, name in ipairs{"io", "os", "package", "debug", "load", "loadfile", "dofile", "collectgarbage", "arg"} do
          assert(_G[name] == nil, name)
        end
        assert(not string.dump and not pcall(("").dump, print) and not getmetatable(""))
        for _, module in ipairs{"../secret", "linked", "compiled", "io"} do assert(not pcall(require, module), module) end
        assert(not pcall(setmetatable, {}, {__gc = print}) and not pcall(unmoor.open))
        string.format, unmoor.mod, leaked = nil, nil, true
        unmoor.on("tick", function(world)
          assert(not getmetatable(world) and not pcall(unmoor.on, "tick", print))
          for _, name in ipairs{"step", "close", "save", "export", "join"} do
            assert(select(2, pcall(world[name], world)):find("a mod may not call this"), name)
          end
          world:players()[1]:tell("boxed in")
        end))");
    fs::create_symlink(scratch / "secret.lua", scratch / "boxed" / "linked.lua");
    scratch.write("boxed/compiled.lua", "\x1bLua");
    Party party(open({folder, mod("other", "assert(string.format and unmoor.mod and not leaked)")}));
    const std::string news = news_of(party);
    EXPECT_TRUE(mentions(news, "boxed in"));
    EXPECT_FALSE(mentions(news, "cannot be loaded"));
}

TEST_F(Modding, OneThatRunsAwayIsStoppedAndTheRestGoOn) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"while true do end", "instructions"},
        {"while true do pcall(function() while true do end end) end", "instructions"},
        {"xpcall(function() while true do end end, function() while true do end end)", "instructions"},
        {"coroutine.wrap(function() local x <close> = setmetatable({}, {__close = function() while true do end end}) "
         "while true do end end)()",
         "instructions"},
        {"(('a'):rep(40)):find(('a*'):rep(20) .. 'b')", "instructions"},
        {"string.gsub(('a'):rep(100000), '.-b', '')", "instructions"},
        {"(''):rep(1 << 60)", "instructions"},
        {"table.move({}, 1, 1 << 60, 1)", "instructions"},
        {"local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1000) .. i end", "memory"},
        {"local s = 'x' while true do s = s .. s end", "memory"},
    };
    std::vector wanted{mod(
        "z", "unmoor.on('tick', function(world) world:players()[1]:tell('tick ' .. world:tick()) error('plain') end)")};
    for (size_t i = 0; i < cases.size(); ++i) {
        wanted.push_back(
            mod(text("m{}", i), text("\nunmoor.on('player_joined', function() do {} end end)", cases[i].first)));
    }
    Party party(open(wanted));
    party.server.admission.settings.everyone_is_operator = true;
    Party::Guest& ann = party.join("ann");
    party.run(20);
    const std::string news = Party::heard(ann);
    for (size_t i = 0; i < cases.size(); ++i) {
        EXPECT_TRUE(mentions(
            news, text("m{0} is stopped: m{0}/init.lua:2: it has overrun its budget of {1}", i, cases[i].second)));
    }
    EXPECT_TRUE(mentions(news, text("tick {}", party.world.record.tick - 1)));
    EXPECT_EQ(split(replace_all(news, "z has failed: z/init.lua:1: plain", "\1"), '\1').size(), 2U)
        << "it is said once";
}

TEST_F(Modding, OneThatFloodsOrMisjudgesHarmsOnlyItself) {
    Party party(open({mod("a", R"(
        unmoor.register_group_kind("a:kind", {density = function(block)
          if block.name == "stone" then print("asked") end
          assert(block.name ~= "b:new")
        end})
        unmoor.register_block("a:itch", {like = "stone", on_change = function(world, event)
          for _ = 1, 1500000 do end
          for _ = 1, 2 do world:set(event.cell, "a:itch") end
        end})
        unmoor.on("world_opened", function(world) world:set({0, 9, 0}, "a:itch") end))"),
                      mod("b", R"(
        unmoor.register_block("b:new", {like = "stone"})
        local ticks = 0
        unmoor.on("tick", function(world) ticks = ticks + 1 assert(ticks == world:tick()) end)
        unmoor.register_command("ticks", {run = function() return tostring(ticks) end}))")}));
    party.run(220);
    EXPECT_EQ(ok(party.console("ticks")), "220");
    const std::string news = news_of(party);
    EXPECT_TRUE(mentions(news, "the mod a has failed: a/init.lua:4: assertion failed! (asked about b:new)"));
    EXPECT_TRUE(mentions(news, "the mod a is stopped: a/init.lua:6: it does not keep up"));
    EXPECT_FALSE(mentions(news, "the mod b"));
}

TEST_F(Modding, AGroupThatAnUpdateHasSpoiltIsKeptUntilThatIsMended) {
    for (const auto& [like, groups] : {std::pair("stone", 1U), std::pair("torch", 0U), std::pair("stone", 1U)}) {
        const auto world = open({mod("up", text(R"(
            unmoor.register_block("up:block", {{like = "{}"}})
            unmoor.on("tick", function(world) if world:tick() == 1 then world:spawn_group({{{{{{0, 0, 0}}, "up:block"}}}}) end end))",
                                                like))},
                                scratch / "world");
        ok(tick_world(*world));
        ok(save_now(*world));
        EXPECT_EQ(world->groups.size(), groups) << like;
    }
}

TEST_F(Modding, TheOrderOfKeysAndRandomNumbersRepeat) {
    const std::string folder = mod("dice", R"(
        unmoor.on("tick", function(world)
          local keys = {}
          for key in pairs{pear = 1, apple = 1, [2] = 1, [-1.5] = 1, fig = 1} do keys[#keys + 1] = key end
          world.data.keys = table.concat(keys, " ")
          world:set({math.random(-9, 9), 0, math.random(9)}, "glass")
        end))");
    const auto run = [&] {
        const auto world = open({folder});
        for (int tick = 0; tick < 30; ++tick) ok(tick_world(*world));
        const u64 hash = hash_world(*world);
        EXPECT_TRUE(mentions(world->record.data, "-1.5 2 apple fig pear"));
        const CellBlock cells = world->terrain.copy({{-9, 0, 1}, {9, 0, 9}}, CellBlock::Layers::blocks);
        EXPECT_GT(std::ranges::count(cells.states, block("glass").state), 20);
        return hash;
    };
    EXPECT_EQ(run(), run());
}

TEST_F(Modding, ACommandNeedsAnOperatorUnlessItSaysOtherwise) {
    Party party(open({mod("orders", R"(
        unmoor.register_command("mine", {run = function() return "all yours" end})
        unmoor.register_command("ours", {privileged = false, run = function(world) return world:command("ours") end}))")}));
    Party::Guest& ann = party.join("ann");
    EXPECT_TRUE(mentions(party.say(ann, "/mine"), "you may not use /mine"));
    EXPECT_EQ(ok(party.console("mine")), "all yours");
    EXPECT_TRUE(mentions(party.say(ann, "/ours"), "may nest at most 8 deep"));
}

TEST_F(Modding, AWorldOutlivesItsModAndGetsItAllBack) {
    const std::string folder = mod("gone", R"(
        unmoor.register_block("gone:ore", {like = "stone"})
        unmoor.register_fluid("gone:ooze", {like = "water_source", ticker = {can_demote = false}})
        unmoor.register_fluid("gone:cargo", {like = "gone:ooze"})
        unmoor.register_creature("gone:ram", {like = "sheep"})
        unmoor.register_group_kind("gone:tub", {extends = "build"})
        unmoor.register_command("make", {run = function(world)
          world:set({0, 0, 0}, "gone:ore")
          world:set_fluid({1, 0, 0}, "gone:ooze", 8)
          world:spawn("gone:ram", {20, 0, 0})
          world:fill({5, 0, 0}, {7, 1, 2}, "oak_planks")
          world:set({6, 1, 1}, "air")
          local tub = world:assemble({5, 0, 0}, {7, 1, 2}, {kind = "gone:tub"})
          tub:set_fluid({1, 1, 1}, "gone:cargo", 4)
          tub.data.name = "Tubby"
        end})
        unmoor.register_command("list", {run = function(world)
          local tub = world:groups()[1]
          return table.concat({world:get{0, 0, 0}, world:fluid{1, 0, 0}, world:entities()[1]:kind(), tub:kind(),
                               tub:fluid{1, 1, 1}, tub.data.name}, " ")
        end}))");
    for (int visit = 0; visit < 3; ++visit) {
        Party party(open(visit == 1 ? std::vector<std::string>() : std::vector{folder}, scratch / "world"));
        if (visit == 0) ok(party.console("make"));
        ok(fill_cells(party.world, VolumeId::world, CellBox::at({0, 5, visit}), block("glass")));
        party.run(30);
        if (visit == 2) {
            EXPECT_EQ(ok(party.console("list")), "gone:ore gone:ooze gone:ram gone:tub gone:cargo Tubby");
        }
        ok(party.server.shut_down());
    }
}

TEST_F(Modding, AServerKeepsItsChoiceAndSendsTheDataAndTexturesToClients) {
    const fs::path world = scratch / "world";
    Process refused({server_program(), "serve", world.string(), "--port", "0", "--mod", "unheard_of"});
    EXPECT_EQ(refused.wait(), 1);
    Process broken({server_program(), "serve", world.string(), "--port", "0", "--mod", mod("broken", "error('no')")});
    EXPECT_EQ(broken.wait(), 1);
    EXPECT_TRUE(mentions(broken.err(), "broken/init.lua:1: no"));
    EXPECT_FALSE(fs::exists(world));
    {
        Process first(
            {server_program(), "serve", world.string(), "--port", "0", "--generator", "flat", "--mod", "crate"});
        ASSERT_TRUE(eventually([&] { return mentions(first.err(), "listening on"); })) << first.err();
        EXPECT_EQ(first.stop(SIGTERM), 0);
    }
    const Served server(world);
    const Visitor ann(server, scratch / "ann", "ann");
    const Content& seen = ann.client.replica()->content();
    const TextureId texture = seen[ok(seen.parse("crate:crate")).state].textures[0];
    const auto& picture = seen.pictures().at(seen.textures()[raw(texture)]);
    const Picture file(data_folder() / "mods/crate/textures/side.png");
    ASSERT_EQ(picture.side, file.size().x);
    for (int i = 0; i < std::ssize(picture.pixels); ++i) {
        const auto [red, green, blue, alpha] = picture.pixels[i];
        ASSERT_EQ(Int3(red, green, blue), file.at(i % picture.side, i / picture.side));
    }
}

/// If the trial took a search for a quick match that Lua does not find, Lua could go on without end.
TEST_F(Modding, APatternIsChargedForJustWhereLuaMatchesIt) {
    const std::vector<std::string_view> pieces =
        split("a b . %a %A %d [ab] [^a] []a] [a-c] [%d-] [a-] * + - ? ( ) () %1 %b() %f[a] %( $ ^ 1", ' ');
    const std::string dear = "#" + std::string(60, '!');
    Random random(5);
    std::vector<std::pair<std::string, std::string>> searches(20'000);
    std::string scene = "for _, search in ipairs{";
    for (auto& [subject, pattern] : searches) {
        for (int left = random.between(0, 4); left > 0; --left) subject += "aab1()]-"[random.between(0, 7)];
        for (int left = random.between(1, 5); left > 0; --left) {
            pattern += pieces[random.between(0, static_cast<int>(pieces.size()) - 1)];
        }
        subject += dear;
        pattern = text("^{}#", pattern);
        scene += text("{{'{}', '{}'}},", subject, pattern);
    }
    scene +=
        "} do local ran, found = pcall(string.match, search[1], search[2]) io.write(not ran and '?' or found and 'y' "
        "or 'n') end";
    Process real({server_program(), "sim", scratch.write("scene.lua", scene).string()});
    ASSERT_EQ(real.wait(), 0) << real.err();
    const std::string verdicts = real.out();
    ASSERT_EQ(verdicts.size(), searches.size());
    EXPECT_GT(std::ranges::count(verdicts, 'y'), 300);
    for (size_t i = 0; i < searches.size(); ++i) {
        // What follows a match is dear, so the cost tells whether there was one.
        const auto& [subject, pattern] = searches[i];
        const bool is_dear = lua::cost_of({subject, pattern + "!-!-!-!-!-!-z"}, 100'000) > 100'000;
        ASSERT_TRUE(verdicts[i] == '?' || is_dear == (verdicts[i] == 'y')) << pattern << " in " << subject;
    }
}

}  // namespace unmoor::test
