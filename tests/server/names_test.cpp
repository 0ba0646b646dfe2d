#include "server/name_rules.hpp"
#include "store/world_file.hpp"
#include "support/basics.hpp"
#include "support/party.hpp"

namespace unmoor::test {
namespace {

class Accounts : public testing::Test, public Party {
protected:
    Accounts() : Party("flat") {}

    /// Runs a command, and returns the code that its reply ends in.
    std::string code_from(const std::string& line) {
        const std::string reply = ok(console(line));
        EXPECT_TRUE(mentions(reply, "one-time code"));
        return reply.substr(reply.rfind(' ') + 1);
    }

    void read_player_list(std::string_view json) {
        scratch.write(PlayerList::file_name, json);
        server.admission.player_list = ok(PlayerList::read(scratch.path()));
    }

    Scratch scratch;
};

}  // namespace

TEST(NewNames, ThoseOfEverydayWritingAreTaken) {
    for (const char* name : {"ann", "Ann Lee", "x_X.99", "O'Neil", "7", "José", "Zoe\u0308", "Nguyễn", "Łukasz", "Иван",
                             "Иван Smith", "Ελένη", "李雷", "たろうKun", "민준", "محمد", "שרה", "प्रिया", "น้ำ"}) {
        EXPECT_TRUE(check_new_name(name)) << name;
    }
}

TEST(NewNames, WhatCannotBeSeenOrTypedOrPassesForTheServerIsRefused) {
    for (const char* name :
         {"a  b",    "[Server]",   "Server",     "(SERVER)",  "Seгver",  "a\u200bnn",    "ann\u00ad", "a\u00a0b",
          "\u3164",  "a\ufe0f",    "a\u034f",    "\u202enna", "a\u009b", "ann> hi <bob", "a:b",       "a, b",
          "/op",     R"(a\u0041)", "ａｎｎ",     "𝐚nn",       "ᎪᎠᎪ",     "аnn",          "\u0301a",   "a\u0301\u0301",
          "a\u0e3a", "---",        "\xc1\xa1nn", " a",        ""}) {
        EXPECT_FALSE(check_new_name(name)) << printable(name);
    }
}

TEST(NewNames, AnyNameComesBackFromItsSpelling) {
    const std::vector<std::string_view> pieces = split("a| |:|\\|u|0041|é|\u200b|\u202e|🚢", '|');
    Random random(4);
    for (int round = 0; round < 3000; ++round) {
        std::string name;
        for (int left = random.between(1, 6); left > 0; --left) name += pieces[random.between(0, 9)];
        const std::string spelling = spelling_of(name);
        ASSERT_EQ(from_spelling(spelling), name);
        ASSERT_TRUE(std::ranges::all_of(spelling, [](char each) { return each >= ' ' && each <= '~' && each != ':'; }));
        ASSERT_FALSE(mentions(spelling, "  "));
    }
}

TEST_F(Accounts, ANameThatLooksLikeAnothersIsRefused) {
    for (const char* name : {"cop", "Bill Moon", "Zoë"}) ASSERT_EQ(join(name).fault, "");
    for (const char* twin : {"Cop", "сор", "c0p", "cop_", "BiII Moon", "bi11_rnoon", "Zoe\u0308", "ΖΟΕ"}) {
        EXPECT_TRUE(mentions(join(twin).fault, "looks too much like")) << twin;
    }
    EXPECT_TRUE(mentions(join("[Server]").fault, "a name may hold"));
    EXPECT_EQ(world.players.size(), 3U);
    for (const char* name : {"cap", "cop2", "Bill"}) EXPECT_EQ(join(name).fault, "");
    EXPECT_EQ(ok(console("kick Zoe\u0308")), "Zoë was sent away");
}

TEST_F(Accounts, ANameFromBeforeTheRulesStillJoinsAndCanBeBannedAsItIsListed) {
    const std::vector<std::pair<std::string, std::string>> names{
        {"a  b", R"(a \u0020b)"},      {"a\u200bnn", R"(a\u200bnn)"}, {"аnn", R"(\u0430nn)"}, {"[Server]", "[Server]"},
        {"\u202enna", R"(\u202enna)"}, {"ann: x", R"(ann\u003a x)"},  {"ann", "ann"}};
    std::string json;
    for (const auto& [name, typed] : names) {
        json += text(R"({0}"{1}": {{"key": "key of {1}"}})", json.empty() ? "{" : ",", name);
    }
    read_player_list(json + "}");
    for (const auto& [name, typed] : names) ASSERT_EQ(join(name).fault, "") << typed;
    EXPECT_EQ(ok(console("kick a  b")), "a  b was sent away");
    join("a  b");
    size_t here = names.size();
    for (const auto& [name, typed] : names) {
        EXPECT_TRUE(mentions(ok(console("players")), typed));
        ok(console(text("ban {}: why", typed)));
        EXPECT_FALSE(player(name).online()) << typed;
        EXPECT_TRUE(ok(console("players")).starts_with(text("{} here", --here)));
        EXPECT_EQ(join(name).fault, "you are banned: why");
    }
}

TEST_F(Accounts, ABanEndsEveryNameOfItsKeyAndIsLiftedThroughAnyOfThem) {
    const Guest& bob = join("bob");
    const std::array hydra{&join("one", {"hydra"}), &join("two", {"hydra"}), &join("three", {"hydra"})};
    EXPECT_EQ(ok(console("ban two: heads")), "two is banned, with the other names of that key: one, three");
    run(2);
    for (const Guest* head : hydra) EXPECT_EQ(head->fault, "you are banned: heads");
    EXPECT_EQ(bob.fault, "");
    ok(console("unban one"));
    EXPECT_EQ(join("two", {"hydra"}).fault, "");
}

TEST_F(Accounts, ARightForANameThatNoKeyHoldsGoesToTheBearerOfItsCodeOnce) {
    read_player_list("{}");
    server.admission.settings.allow_list = true;
    for (const auto& [command, name] : {std::pair("op", "ann"), {"allow", "bob"}, {"rebind", "ann"}}) {
        const std::string code = code_from(text("{} {}", command, name));
        EXPECT_FALSE(mentions(contents_of(scratch / PlayerList::file_name), code));
        server.admission.player_list = ok(PlayerList::read(scratch.path()));
        for (const char* guess : {"", "abcdefghij"}) {
            EXPECT_TRUE(mentions(join(name, {"thief", guess}).fault, "is kept"));
        }
        EXPECT_TRUE(mentions(join("other", {"thief", code}).fault, "not on the allow list"));
        EXPECT_EQ(join(name, {command, code}).fault, "");
        EXPECT_TRUE(mentions(join(name, {"thief", code}).fault, "someone else's"));
        EXPECT_EQ(join(name, {command}).fault, "");
    }
    EXPECT_TRUE(player("ann").is_operator);
    EXPECT_FALSE(player("bob").is_operator);
}

TEST_F(Accounts, ACodeStandsInForThePasswordAndEndsWithItsRightOrANewerOne) {
    server.admission.settings.password = "sesame";
    const std::string older = code_from("op ann");
    const std::string newer = code_from("op ann");
    EXPECT_TRUE(mentions(join("ann", {"thief", older}).fault, "password is wrong"));
    EXPECT_EQ(join("ann", {.password = newer}).fault, "");
    const std::string withdrawn = code_from("op bob");
    ok(console("deop bob"));
    EXPECT_TRUE(mentions(join("bob", {"rogue", withdrawn}).fault, "password is wrong"));
    EXPECT_EQ(join("bob", {.password = "sesame"}).fault, "");
    EXPECT_FALSE(player("bob").is_operator);
}

TEST_F(Accounts, AFurtherRightKeepsTheCodeAndANewCodeSaysThatItReplacesOne) {
    const std::string code = code_from("op bo");
    EXPECT_TRUE(mentions(ok(console("allow bo")), "the one-time code that was made before"));
    EXPECT_EQ(join("bo", {.password = code}).fault, "");
    EXPECT_TRUE(player("bo").is_operator);
    EXPECT_FALSE(mentions(ok(console("op cy")), "in place of the earlier one"));
    EXPECT_TRUE(mentions(ok(console("op cy")), "in place of the earlier one"));
}

TEST_F(Accounts, TakingARightBackEndsACodeAndLeavesTheNameKept) {
    read_player_list("{}");
    join("ann");
    ok(console("op ann"));
    const std::string for_ann = code_from("rebind ann");
    const std::string for_bo = code_from("op bo");
    ok(console("allow bo"));
    for (const auto& [name, code] : {std::pair("ann", for_ann), {"bo", for_bo}}) {
        EXPECT_TRUE(mentions(ok(console(text("deop {}", name))), "the one-time code has ended"));
        server.admission.player_list = ok(PlayerList::read(scratch.path()));
        for (const std::string& password : {code, std::string()}) {
            EXPECT_TRUE(mentions(join(name, {"thief", password}).fault, "is kept"));
        }
        EXPECT_EQ(join(name, {name, code_from(text("rebind {}", name))}).fault, "");
    }
}

TEST_F(Accounts, TheFirstCodeEndsOnceThereIsAnOperator) {
    const std::string code = ok(server.admission.make_first_code());
    join("ann");
    ok(console("op ann"));
    join("bob", {.password = code});
    EXPECT_FALSE(player("bob").is_operator);
}

TEST_F(Accounts, ASquatterLosesTheNameAndStaysBanned) {
    join("ann", {"squatter"});
    ok(console("ban ann: squatting"));
    EXPECT_EQ(join("ann", {.password = code_from("rebind ann")}).fault, "");
    EXPECT_EQ(join("bob", {"squatter"}).fault, "you are banned: squatting");
    ok(console("unban [key squatter]"));
    EXPECT_EQ(join("bob", {"squatter"}).fault, "");
}

TEST_F(Accounts, AReleasedRollHoldsButGivesNoRightToWhoeverComesFirst) {
    read_player_list(R"({"ann": {"key":"key of ann","operator":true}, "bob": {"allowed":true}, "cy": {"operator":true},
                  "di": {"key":"","allowed":true}, "ed": {"ban":"arson","key":"key of ed"}, "flo": {}})");
    server.admission.settings.allow_list = true;
    for (const char* name : {"ann", "bob", "di"}) EXPECT_EQ(join(name).fault, "") << name;
    EXPECT_TRUE(player("ann").is_operator);
    EXPECT_EQ(join("ed").fault, "you are banned: arson");
    EXPECT_TRUE(mentions(join("cy").fault, "is kept"));
    EXPECT_EQ(join("cy", {.password = code_from("op cy")}).fault, "");
}

TEST(PrivatePaths, PlayersHearThatASaveHasFailedAndNotWhere) {
    const Scratch scratch;
    Party party(ok(open_world_folder(scratch / "world", shared_content(), {"flat"}, {})));
    party.server.private_paths.hide(scratch / "world");
    Party::Guest& ann = party.join("ann");
    std::string heard;
    {
        const FullDisk full;
        EXPECT_TRUE(fails_with(party.console("save"), scratch.path().string()));
        party.run(3);
        heard = Party::heard(ann);
    }
    EXPECT_TRUE(mentions(heard, "world.sqlite could not be saved"));
    EXPECT_FALSE(mentions(heard, scratch.path().string()));
}

}  // namespace unmoor::test
