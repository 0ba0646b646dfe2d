#include "server/commands.hpp"
#include "support/line.hpp"
#include "support/nbt_writer.hpp"
#include "support/party.hpp"
#include "systems/drag/drag.hpp"
#include "systems/machines/link_tool.hpp"
#include "systems/survival/survival.hpp"
#include "world/players.hpp"

namespace unmoor::test {
namespace {

/// Ann's own world, in survival, with cheats off.
class CheatsOff : public testing::Test, public Line {
protected:
    CheatsOff() : Line("flat", 0, true) {
        world.record.rules.set(rule::cheats, 0);
        put({0.5, 0.0, 0.5});
        run(6);
    }

    /// Returns all that she is told.
    std::string ask(const protocol::ToServer& message) {
        client.send(message);
        return heard();
    }
    std::string say(const std::string& words) { return ask(protocol::Say{words}); }
    std::string heard() {
        run(4);
        std::string words;
        for (const protocol::ChatLine& line : client.take_chat()) words += line.words + "\n";
        for (const std::string& line : client.take_notices()) words += line + "\n";
        return words;
    }
};

}  // namespace

TEST_F(CheatsOff, NoCommandOfTheHostGivesTeleportsOrChangesTheWorld) {
    for (const std::string_view line :
         split("give diamond,teleport 9 9 9,mode creative,time night,weather storm,gravity 1,pause,resume,lightning,"
               "rule keep_inventory on,rule day_cycle toggle,spawn stone,physicify 0 -1 0,assemble 0 -1 0,moor,undo,"
               "drag on,explode,clear all,fluid water 0 0 0,blast,link,unlink,rope,bridge,vehicle car",
               ',')) {
        EXPECT_TRUE(mentions(say(text("/{}", line)), "cheats are off")) << line;
    }
    EXPECT_EQ(ann.record.inventory.count(*content().find_item("diamond")), 0);
    EXPECT_EQ(ann.record.mode, GameMode::survival);
    EXPECT_EQ(world.record.rules[rule::keep_inventory], 0);
    EXPECT_TRUE(world.groups.empty());
    EXPECT_TRUE(near(ann.record.footing.feet.xyz, {0.5, 0.0, 0.5}, 0.01));
    EXPECT_TRUE(complete_command({world, &ann, true, &server}, "/telep").empty());
    EXPECT_TRUE(mentions(say("/help"), "/rule cheats on"));
}

TEST_F(CheatsOff, AdministrationAndQuestionsStayOpen) {
    for (const auto& [line, reply] : {std::pair("/save", "Saved"),
                                      {"/say hello", "Said"},
                                      {"/kick nobody", "is not here"},
                                      {"/ban mallory", "is banned"},
                                      {"/rule max_claimed_area 100", "max_claimed_area is 100"},
                                      {"/rule keep_inventory", "keep_inventory is off"},
                                      {"/time", "It is "},
                                      {"/list", "0 in all"}}) {
        EXPECT_TRUE(mentions(say(line), reply));
    }
}

TEST_F(CheatsOff, TheModeKeyNoclipTheWandAndBuildFilesWaitForTheSwitch) {
    const protocol::Act switch_mode{protocol::Act::Verb::switch_mode};
    EXPECT_TRUE(mentions(ask(switch_mode), "cheats are off"));
    EXPECT_EQ(ann.record.mode, GameMode::survival);

    set_mode(ann, GameMode::creative);
    ann.record.inventory.held() = {*content().find_item("wand"), 1};
    run(4);
    EXPECT_EQ(client.rights(), protocol::Rights());
    const protocol::Assemble wand{CellBox::at({3, -1, 3})};
    EXPECT_TRUE(mentions(ask(wand), "needs cheats"));
    const std::string boat = nbt::boat();
    client.placer().offer("boat", {boat.begin(), boat.end()});
    EXPECT_TRUE(mentions(heard(), "cheats are off"));
    client.send(protocol::Move{
        .placement = ann.placement, .footing = {VolumeId::world, {0.5, -0.4, 0.5}}, .flying = true, .noclip = true});
    run(4);
    EXPECT_EQ(corrections(), 1);
    EXPECT_TRUE(world.groups.empty());

    EXPECT_TRUE(mentions(say("/rule cheats on"), "cheats is on"));
    EXPECT_EQ(client.rights(), (protocol::Rights{true, true}));
    EXPECT_TRUE(mentions(ask(wand), "Assembled"));
    EXPECT_TRUE(mentions(ask(switch_mode), "Survival mode"));
}

TEST_F(CheatsOff, SwitchingThemOffEndsDragModeLinkModeAndNoclip) {
    for (const char* line : {"/rule cheats on", "/mode creative", "/drag on", "/link hinge"}) say(line);
    client.toggle_noclip();
    ASSERT_TRUE(ann.get<DragState>().on && ann.get<LinkState>().on && client.walker().noclip);
    say("/rule cheats off");
    EXPECT_FALSE(ann.get<DragState>().on || ann.get<LinkState>().on || client.walker().noclip);
}

TEST(CheatsRule, OnlyADedicatedServersOperatorsAreExempt) {
    Party party("flat");
    party.world.record.rules.set(rule::cheats, 0);
    Party::Guest& keeper = party.join("keeper");
    Party::Guest& visitor = party.join("visitor");
    ok(party.console("op keeper"));
    EXPECT_TRUE(mentions(party.say(keeper, "/give diamond"), "Gave you 1"));
    EXPECT_TRUE(keeper.client.rights().cheats);
    EXPECT_FALSE(visitor.client.rights().cheats);
    EXPECT_TRUE(mentions(party.say(visitor, "/rule cheats on"), "you may not"));

    auto [near_end, far_end] = net::make_loopback();
    const Client host(std::move(near_end), "host", 48);
    party.server.accept(std::move(far_end), true);
    party.run(2);
    EXPECT_TRUE(mentions(party.say(keeper, "/give diamond"), "cheats are off"));
}

}  // namespace unmoor::test
