#include "support/served.hpp"

// What a dedicated server says in its log.

namespace unmoor::test {

TEST(ServerLog, ATickThatDoesNotEndIsNamedAndTheServerExits) {
    const Scratch scratch;
    ASSERT_EQ(Served(scratch / "world").ask("save"), "Saved");
    fs::create_directories(scratch / "world" / "stuck");
    scratch.write("world/server.json", R"({"tick_limit_seconds": 2})");
    scratch.write("world/mods.json", R"({"mods": ["./stuck"]})");
    scratch.write("world/stuck/mod.json", R"({"name": "stuck"})");
    scratch.write("world/stuck/init.lua", R"(
        unmoor.on("tick", function(world)
          while world.data.stuck do
            for _, block in ipairs{"stone", "glass"} do world:fill({0, 0, 0}, {31, 31, 31}, block) end
          end
        end)
        unmoor.register_command("stick", {run = function(world) world.data.stuck = true end}))");
    Served server(scratch / "world");
    server.type("stick");
    ASSERT_TRUE(eventually([&] { return !server.running(); })) << server.err();
    EXPECT_EQ(server.wait(), 1);
    EXPECT_TRUE(mentions(server.err(), "a tick has not ended after 2 s, in server tick > tick_world > "));
    EXPECT_EQ(Served(scratch / "world").ask("players"), "0 here");
}

TEST(ServerLog, WithTooLittleAddressSpaceItSaysSoWhereverThatRunsOut) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "a sanitizer needs terabytes of address space";
#endif
    const Scratch scratch;
    const fs::path scene = scratch.write("scene.lua", R"(
        local world = unmoor.open{generator = "flat"}
        local kept = {}
        for i = 1, 1e9 do
          kept[i] = ("x"):rep(1 << 20)
          world:spawn_group({{{i * 3, 5, 0}, "stone"}})
          world:step(1)
        end)");
    for (int megabytes = 60; megabytes <= 200; megabytes += 20) {
        Process limited({"sh", "-c", text(R"(ulimit -v {} && exec "$@")", megabytes << 10U), "sh", server_program(),
                         "sim", scene.string(), "--threads", "4"});
        EXPECT_EQ(limited.wait(), 1) << megabytes;
        EXPECT_TRUE(mentions(limited.err(), "out of memory")) << megabytes;
    }
}

TEST(ServerLog, LinesAreDatedAndChatIsOnlyText) {
    const Scratch scratch;
    Served server(scratch / "world");
    Visitor ann(server, scratch / "ann", "ann");
    ann.client.send(protocol::Say{"é\u009b2J \u202egnp.exe\u202c \xff"});
    while (!mentions(server.err(), "<ann>")) ok(ann.tick());
    EXPECT_TRUE(mentions(server.err(), R"(<ann> é\u009b2J \u202egnp.exe\u202c \xff)"));
    const std::string log = server.err();
    for (const std::string_view line : split(trimmed(log), '\n')) {
        std::string start(line.substr(0, 20));
        std::ranges::replace_if(start, [](char letter) { return letter >= '0' && letter <= '9'; }, '9');
        EXPECT_EQ(start, "9999-99-99 99:99:99 ");
    }
}

TEST(ServerLog, ItsCodeMakesTheFirstOperatorWhoIsNotToldThePaths) {
    const Scratch scratch;
    const auto answer_to = [](Visitor& visitor, const std::string& line) {
        ok(visitor.tick());
        visitor.client.take_chat();
        visitor.client.send(protocol::Say{line});
        for (;; ok(visitor.tick())) {
            for (const protocol::ChatLine& heard : visitor.client.take_chat()) {
                if (!heard.words.ends_with(" joined")) return heard.words;
            }
        }
    };
    {
        Served server(scratch / "world");
        const std::string code = server.err().substr(server.err().find("as the password: ") + 17, 10);
        Visitor early(server, scratch / "early", "early");
        Visitor ann(server, scratch / "ann", "ann", code);
        Visitor late(server, scratch / "late", "late", code);
        EXPECT_EQ(answer_to(ann, "/save"), "Saved");
        for (Visitor* other : {&early, &late}) EXPECT_TRUE(mentions(answer_to(*other, "/save"), "you may not"));

        fs::rename(scratch / "world" / "players.json", scratch / "players.json");
        fs::create_directories(scratch / "world" / "players.json" / "in the way");
        EXPECT_TRUE(answer_to(ann, "/op late").starts_with("players.json: cannot be written"));
        fs::remove_all(scratch / "world" / "players.json");
        fs::rename(scratch / "players.json", scratch / "world" / "players.json");
    }
    EXPECT_FALSE(mentions(Served(scratch / "world").err(), "nobody is an operator"));
}

}  // namespace unmoor::test
