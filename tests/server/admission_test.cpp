#include "support/basics.hpp"
#include "support/party.hpp"
#include "world/actors.hpp"
#include "world/players.hpp"

namespace unmoor::test {
namespace {

class Doors : public testing::Test, public Party {
protected:
    Doors() : Party("flat") {}
    ServerSettings& settings = server.admission.settings;
};

}  // namespace

TEST_F(Doors, ANameIsBoundToItsFirstKeyUntilAnOperatorRebindsIt) {
    Guest& first = join("ann");
    player("ann").record.inventory.add(content(), *content().find_item("diamond"), 3);
    EXPECT_TRUE(mentions(join("ann", {"another"}).fault, "someone else's"));
    EXPECT_EQ(first.fault, "");
    Guest& second = join_after("rebind", "ann", {"another"});
    EXPECT_TRUE(mentions(first.fault, "new key"));
    EXPECT_EQ(second.client.inventory().count(*content().find_item("diamond")), 3);
    EXPECT_TRUE(mentions(join("ann").fault, "someone else's"));
}

TEST_F(Doors, TheHolderOfAKeyTakesOverFromADeadConnection) {
    Guest& first = join("ann");
    EXPECT_EQ(join("ann").fault, "");
    EXPECT_TRUE(mentions(first.fault, "from somewhere else"));
    EXPECT_EQ(ok(console("players")), "1 here: ann");
}

TEST_F(Doors, WhoPlayedTheWorldAloneKeepsTheirName) {
    ok(enroll_player(world, "player"));
    EXPECT_TRUE(mentions(join("player").fault, "someone else's"));
}

TEST_F(Doors, APasswordIsNeededAndCannotBeGuessedQuickly) {
    settings.password = "sésame";
    EXPECT_TRUE(mentions(join("ann").fault, "needs a password"));
    EXPECT_TRUE(mentions(join("ann", {.password = "sesame"}).fault, "password is wrong"));
    EXPECT_TRUE(mentions(join("ann", {.password = "sésame"}).fault, "wait a moment"));
    EXPECT_TRUE(world.players.empty());
    EXPECT_EQ(join("bob", {.password = "sésame"}).fault, "");
    run(40);
    EXPECT_EQ(join("ann", {.password = "sésame"}).fault, "");
}

TEST_F(Doors, TheAllowListLetsInThoseOnItAndOperators) {
    settings.allow_list = true;
    EXPECT_TRUE(mentions(join("ann lee").fault, "not on the allow list"));
    const Guest& ann = join_after("allow", "ann lee");
    EXPECT_EQ(ann.fault + join_after("op", "bob").fault, "");
    ok(console("disallow ann lee"));
    run(2);
    EXPECT_TRUE(mentions(ann.fault, "no longer on the allow list"));
}

TEST_F(Doors, ABanKeepsOutTheNameAndItsKey) {
    const Guest& ann = join("ann");
    for (const char* slip : {"ban ann arson", "op Ann"}) EXPECT_TRUE(fails_with(console(slip), "If you mean ann"));
    ok(console("ban ann: arson"));
    run(2);
    EXPECT_EQ(ann.fault, "you are banned: arson");
    EXPECT_EQ(join("anna", {"key of ann"}).fault, "you are banned: arson");
    ok(console("unban ann"));
    const Guest& back = join("ann");
    ok(console("kick ann: bedtime"));
    run(2);
    EXPECT_EQ(back.fault, "you were sent away: bedtime");
    EXPECT_EQ(join("ann").fault, "");
}

TEST_F(Doors, AnOperatorMayKickThemselves) {
    settings.everyone_is_operator = true;
    Guest& ann = join("ann");
    say(ann, "/kick ann");
    EXPECT_TRUE(mentions(ann.fault, "sent away"));
    EXPECT_FALSE(player("ann").online());
}

TEST_F(Doors, AFullServerStillTakesOperatorsAndThoseWhoAreOnAlready) {
    EXPECT_EQ(settings.player_limit, 128);
    settings.player_limit = 2;
    join("ann");
    const Guest& bob = join("bob");
    EXPECT_TRUE(mentions(join("cy").fault, "the server is full"));
    EXPECT_EQ(join("ann").fault, "");
    leave(bob);
    EXPECT_EQ(join("cy").fault, "");
    EXPECT_EQ(join_after("op", "di").fault, "");
}

TEST_F(Doors, NewGuestsCanStartBesideTheHostEvenAboard) {
    const Group& deck = build(world, {{200, 0, 0}, {204, 0, 4}}, "oak_planks");
    join_at("ann", {202, 1, 2});
    server.admission.host = "ann";
    const Guest& bob = join("bob");
    EXPECT_EQ(bob.client.frame(), deck.record.id);
    EXPECT_TRUE(near(bob.client.walker().feet.xyz, {202, 1, 2}, 0.2));
}

TEST_F(Doors, OnlyOperatorsChangeModeOrTimeOrDrag) {
    Group& crate = build(world, CellBox::at({2, 0, 0}), "oak_planks");
    Guest& ann = join("ann");
    const auto grab = [&] {
        ann.client.send(protocol::Drag{protocol::Drag::Verb::grab, crate.record.id, GridPos(0.5, 0.5, 0.5)});
        run(2);
        return crate.held;
    };
    const u32 day_tick = world.record.day_tick;
    for (const char* line : {"/mode creative", "/time night", "/rule day_cycle off", "/drag on", "/op ann", "/stop"}) {
        EXPECT_TRUE(mentions(say(ann, line), "you may not use")) << line;
    }
    EXPECT_FALSE(grab());
    EXPECT_EQ(ann.client.mode(), GameMode::survival);
    EXPECT_LT(world.record.day_tick - day_tick, 100U);
    ok(console("op ann"));
    say(ann, "/mode creative");
    say(ann, "/drag on");
    EXPECT_TRUE(grab());
    ann.client.toggle_noclip();
    EXPECT_TRUE(ann.client.walker().noclip);
    ok(console("deop ann"));
    run(3);
    EXPECT_FALSE(crate.held);
    EXPECT_FALSE(ann.client.walker().noclip);
}

TEST_F(Doors, BadClientsAreDroppedAndTheOthersPlayOn) {
    Guest& ann = join("ann");
    Guest& mute = join("mute");
    Guest& slow = join("slow");
    Guest& loud = join("loud");
    Guest& chatty = join("chatty");
    const auto shy = connect("shy", 0, std::make_shared<Wire>());
    const auto garbled = connect("garbled", 0, std::make_shared<Wire>());
    garbled->send({200, 1, 2});
    mute.frozen = true;
    slow.wire->backlog = 2 << 20;
    for (int left = 3000; left > 0; --left) loud.client.select_slot(1);
    for (int left = 30; left > 0; --left) chatty.client.send(protocol::Say{"buy my ships"});
    ann.controls.walk.forward = 1;
    run(595);
    EXPECT_EQ(ok(console("players")), "3 here: ann, mute, slow");
    run(10);
    mute.frozen = false;
    run(1);
    EXPECT_EQ(mute.fault, "nothing has come for 30 seconds");
    EXPECT_EQ(slow.fault, "the connection is too slow");
    EXPECT_EQ(loud.fault, "too many messages");
    EXPECT_EQ(chatty.fault, "too many messages");
    for (const auto& [link, cause] : {std::pair(shy.get(), "never said hello"), {garbled.get(), "unknown tag"}}) {
        const auto last_words = ok(protocol::read_from_server(link->receive().value()));
        EXPECT_TRUE(mentions(std::get<protocol::Refused>(last_words.at(0)).reason, cause));
        EXPECT_TRUE(link->closed());
    }
    EXPECT_EQ(ann.fault, "");
    EXPECT_EQ(server.find_session("ann")->corrections(), 0);
    EXPECT_NEAR(position_of(world, player("ann")).xyz.z, -130.0, 2.0);
}

TEST(ServerFiles, SettingsAsPeopleSaveThemReadAsCleanOnesAndAFaultIsNamed) {
    const Scratch folder;
    ok(ServerSettings::write_defaults(folder.path()));
    const ServerSettings usual = ok(ServerSettings::read(folder.path()));
    EXPECT_FALSE(usual.bind);
    EXPECT_EQ(usual.port, 27'460);
    folder.write("server.json", "\xEF\xBB\xBF{\r\n// ours\r\n\t\"port\": 4000, \"password\": \"é \\\"\"\r\n}");
    ok(ServerSettings::write_defaults(folder.path()));
    EXPECT_EQ(ok(ServerSettings::read(folder.path())).password, "é \"");
    for (const auto& [written, cause] : {std::pair(R"({"pasword": "x"})", "pasword"),
                                         {R"({"port": 70000})", "port"},
                                         {R"({"allow_list": "yes"})", "allow_list"},
                                         {R"({"password": "x)", "server.json"}}) {
        folder.write("server.json", written);
        EXPECT_TRUE(fails_with(ServerSettings::read(folder.path()), cause));
    }
}

TEST(ServerFiles, TheRollComesBackWithAnyName) {
    const Scratch folder;
    const std::string name = R"(", "operator": true \ é)";
    ok(ok(PlayerList::read(folder.path())).set(name, {.key = "abc", .ban = "a \"reason\""}));
    const Account known = ok(PlayerList::read(folder.path()))[name];
    EXPECT_EQ(known.key, "abc");
    EXPECT_EQ(known.ban, "a \"reason\"");
    EXPECT_FALSE(known.is_operator);
}

}  // namespace unmoor::test
