#include "server/commands.hpp"

#include "support/worlds.hpp"
#include "world/players.hpp"

namespace unmoor::test {

TEST(ChatCommands, CompletionFollowsTheUsage) {
    const auto world = make_world("flat");
    build(*world, CellBox::at({}), "stone");
    const auto choices = [&](std::string_view line) {
        std::string all;
        for (const std::string& choice : complete_command({*world}, line)) all += (all.empty() ? "" : " ") + choice;
        return all;
    };
    EXPECT_EQ(choices("/p"), "pause physicify players");
    EXPECT_EQ(choices("/help mo"), "mode moor");
    EXPECT_EQ(choices("/spawn she"), "sheep shelf shell");
    EXPECT_EQ(choices("/spawn gold_"), "gold_block gold_ore");
    EXPECT_EQ(choices("/spawn stone "), "float ghost");
    EXPECT_EQ(choices("/spawn stone 2 1 2 3 f"), "float");
    EXPECT_EQ(choices("/clear "), "1 all");
    EXPECT_EQ(choices("/rule day_cycle o"), "off on");
    EXPECT_EQ(choices("/pause "), "");
    EXPECT_EQ(choices("/nothing "), "");
}

TEST(ChatCommands, AGuestCanUseNoneThatChangesTheWorld) {
    const auto world = make_world("flat");
    const Caller guest{*world, ok(enroll_player(*world, "guest")), false};
    const std::vector<std::string> allowed{"assist",  "claim", "claims", "combat", "help",    "hold",   "load",
                                           "players", "share", "skin",   "stats",  "unclaim", "unshare"};
    EXPECT_EQ(complete_command(guest, "/"), allowed);
    for (const std::string& name : complete_command({*world}, "/")) {
        if (std::ranges::count(allowed, name) > 0) continue;
        EXPECT_TRUE(fails_with(run_command(guest, name), "you may not"));
    }
}

TEST(ChatCommands, AnyWordsGetAnAnswerAndARefusalChangesNothing) {
    const auto world = make_world("flat");
    const Caller owner{*world, ok(enroll_player(*world, "ann"))};
    const std::vector<std::string> names = complete_command(owner, "/");
    const std::array words{"1",        "2",     "-3",  "~",  "~1",   "~x", "1e99", "nan",
                           "40000000", "stone", "all", "on", "trim", "é",  "{}",   "gravity"};
    Random random(5);
    for (int round = 0; round < 1500; ++round) {
        std::string line = names[random.next() % names.size()];
        for (int left = random.between(0, 5); left > 0; --left) {
            line += text(" {}", words[random.next() % words.size()]);
        }
        const Bytes record = tagged_bytes(whole_record(*world));
        const size_t groups = world->groups.size();
        const Result<std::string> reply = run_command(owner, line);
        ASSERT_FALSE(reply ? reply->empty() : reply.error().message.empty()) << line;
        ASSERT_TRUE(reply || (tagged_bytes(whole_record(*world)) == record && world->groups.size() == groups)) << line;
    }
}

}  // namespace unmoor::test
