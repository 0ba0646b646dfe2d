#include "game/open.hpp"
#include "script/mod_loader.hpp"
#include "support/party.hpp"
#include "support/process.hpp"
#include "systems/menus/hud_board.hpp"
#include "systems/menus/menus.hpp"

namespace unmoor::test {
namespace {

/// A player on the network, who has a mod's form open. The mod tells them each answer that it hears.
class FormAnswers : public testing::Test {
protected:
    FormAnswers() { show(); }

    std::unique_ptr<World> world_with_mod() {
        fs::create_directories(scratch / "desk");
        scratch.write("desk/mod.json", R"({"name": "desk"})");
        scratch.write("desk/init.lua", R"(
            local function echo(_, event) event.player:tell(("[%s %s]"):format(event.id, event.value)) end
            local function prize(_, event)
              event.player:give("diamond")
              event.player:update_form{prize = {disabled = true}}
            end
            local ticks = 0
            unmoor.register_command("desk", {privileged = false, run = function(_, player)
              player:show_form{
                {type = "slider", id = "speed", max = 10, on_change = echo},
                {type = "switch", id = "on", on_change = echo},
                {type = "list", id = "who", entries = {"Ann", "Bob"}, on_change = echo},
                {type = "field", id = "name", max_length = 4, on_change = echo},
                {type = "label", id = "clock"},
                {type = "button", id = "go", on_press = echo},
                {type = "button", id = "prize", on_press = prize},
                {type = "row", disabled = true, {type = "button", id = "locked", on_press = echo}},
                {type = "column", hidden = true, {type = "button", id = "secret", on_press = echo}},
                update_ticks = 1,
                update = function() ticks = ticks + 1 return {clock = ticks} end,
              }
            end}))");
        const LoadedMods mods = load_mods(std::vector{(scratch / "desk").string()}, shared_content());
        return ok(open_world(mods.content, nullptr, {"flat"}, {.mods = mods.mods}));
    }

    void show() {
        party.say(ann, "/desk");
        party.run(6);
    }

    void send(FormAnswer answer) {
        if (answer.serial == 0) answer.serial = ann.client.menu().serial;
        ann.client.send(answer);
    }

    std::string heard() {
        party.run(8);
        return Party::heard(ann);
    }

    Scratch scratch;
    Party party{world_with_mod()};
    Party::Guest& ann = party.join("ann", {.latency_ms = 200});
    FormCopy& form = ann.client.form();
};

}  // namespace

TEST_F(FormAnswers, OneThatDoesNotFitTheFormIsDropped) {
    const u32 stale = ann.client.menu().serial;
    show();
    for (const FormAnswer& answer : std::vector<FormAnswer>{{.serial = stale, .id = "go", .is_press = true},
                                                            {.id = "none", .is_press = true},
                                                            {.id = "locked", .is_press = true},
                                                            {.id = "secret", .is_press = true},
                                                            {.id = "speed", .is_press = true},
                                                            {.id = "go", .value = 1.0},
                                                            {.id = "clock", .words = "noon"},
                                                            {.id = "speed", .value = 10.5},
                                                            {.id = "on", .value = 2.0},
                                                            {.id = "who", .value = 3.0},
                                                            {.id = "who", .value = 1.5, .words = "Ann"},
                                                            {.id = "who", .value = 1.0, .words = "Bob"},
                                                            {.id = "name", .words = "Annie"},
                                                            {.id = "name", .words = "a\nb"},
                                                            {.id = "name", .words = "\x1b[0m"},
                                                            {.id = "name", .words = "\xff"}}) {
        send(answer);
    }
    EXPECT_FALSE(mentions(heard(), "["));
    send({.id = "name", .words = "Möwe"});
    EXPECT_TRUE(mentions(heard(), "[name Möwe]"));
    send({.id = "name", .words = std::string(8193, 'a')});
    party.run(8);
    EXPECT_TRUE(mentions(ann.fault, "at most 8192 bytes"));
}

TEST_F(FormAnswers, APrizeIsGivenOnceHoweverFastItIsPressed) {
    const ItemId diamond = *party.world.content->find_item("diamond");
    for (const bool closes : {false, true}) {
        show();
        for (int press = 0; press < 5; ++press) send({.id = "prize", .is_press = true});
        if (closes) ann.client.send(protocol::Act{protocol::Act::Verb::close_menu});
        party.run(8);
        EXPECT_EQ(ann.client.inventory().count(diamond), closes ? 2 : 1);
    }
}

TEST_F(FormAnswers, AFloodIsCutShort) {
    for (int press = 0; press < 500; ++press) send({.id = "go", .is_press = true});
    EXPECT_EQ(std::ranges::count(heard(), '['), 64);
    send({.id = "go", .is_press = true});
    EXPECT_EQ(std::ranges::count(heard(), '['), 1);
}

TEST_F(FormAnswers, ADragNeverJumpsBackWhileTheFormChangesEveryTick) {
    const std::string clock = form.form().find("clock")->text;
    for (int step = 1; step <= 10; ++step) {
        form.set_value(*form.form().find("speed"), step);
        party.run(1);
        EXPECT_EQ(form.value_of(*form.form().find("speed")), step);
    }
    EXPECT_TRUE(mentions(heard(), "[speed 10]"));
    EXPECT_NE(form.form().find("clock")->text, clock);
    // What the server refuses is taken back.
    form.set_value(*form.form().find("speed"), 99.0);
    party.run(8);
    EXPECT_EQ(form.value_of(*form.form().find("speed")), 10.0);
}

TEST(HudTraffic, ARunningTimerAndAnUnchangedElementCostNothing) {
    Party party("flat");
    Party::Guest& ann = party.join("ann");
    const HudElement timer{.id = "lap", .type = HudType::timer, .value = 60.0};
    const auto bytes_of_two_seconds = [&](bool sets) {
        const size_t before = ann.wire->bytes;
        for (int tick = 0; tick < 40; ++tick) {
            if (sets) ok(party.world.get<HudBoard>().set(party.world, timer));
            party.run(1);
        }
        return ann.wire->bytes - before;
    };
    bytes_of_two_seconds(false);
    const size_t idle = bytes_of_two_seconds(false);
    EXPECT_GT(bytes_of_two_seconds(true), idle);
    EXPECT_EQ(bytes_of_two_seconds(true), idle);
}

TEST(ShopMod, SellsAndBuys) {
    Process scene(
        {server_program(), "sim", (share_folder() / "tests" / "script" / "shop.lua").string(), "--mod", "shop"});
    EXPECT_EQ(scene.wait(), 0) << scene.err();
}

}  // namespace unmoor::test
