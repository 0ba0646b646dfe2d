#include <glm/gtc/constants.hpp>

#include "store/saved_file.hpp"
#include "store/upkeep.hpp"
#include "store/world_file.hpp"
#include "support/nbt_writer.hpp"
#include "support/screen.hpp"
#include "support/worlds.hpp"
#include "systems/blueprints/launch.hpp"
#include "systems/menus/menus.hpp"
#include "systems/vehicles/craft.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/saving.hpp"

namespace unmoor::test {
namespace {

class RealWindow : public WindowTest, public Screen {
protected:
    /// With the inventory open: searches the recipes, clicks the first, and shift-clicks what it makes.
    void craft(std::string_view item) {
        click("Search recipes");
        play({text("type {}", item)});
        click("recipes");
        click("result", true);
        play({"key Escape"});
    }

    void walk_the_deck_of(const fs::path& file) {
        start({"launch", file.string()});
        const Vec3 from = settle();
        xdotool({"keydown", "w"});
        until_status([&](const std::string& line) { return glm::distance(place_in(line), from) > 1.0; });
        xdotool({"keyup", "w"});
        settle();

        const auto world = quit_and_open(scratch / "unmoor" / "worlds" / file.stem());
        const Group& ship = world->groups.begin()->second;
        const Footing& footing = world->players.at("player").record.footing;
        EXPECT_EQ(footing.frame, ship.record.id);
        EXPECT_LT(footing.feet.xyz.x, from.x - 1.0);
        EXPECT_GT(ship.record.pose.to_world(footing.feet).xyz.y, 0.0);
        // The game ends at any phase of the swell, whose trains are 0.04 m high and 19 and 31 m long.
        const double steepest_swell = glm::degrees(glm::two_pi<double>() * (0.04 / 19.0 + 0.04 / 31.0));
        EXPECT_LT(tilt(ship), 1.0 + steepest_swell);
        EXPECT_TRUE(ship.find<Craft>() && ship.find<Craft>()->has(PartKind("helm")));
        EXPECT_LT(ship.grid.world_bounds().min.xyz.y, -0.5);
    }
};

}  // namespace

TEST_F(RealWindow, KeysWalkTheDeckOfALaunchedBoat) {
    walk_the_deck_of(scratch.write("boat.schem", nbt::boat()));
}

TEST_F(RealWindow, KeysWalkTheDeckOfARealShip) {
    SKIP_WITHOUT_SHARED();
    walk_the_deck_of(fs::absolute(shared("builds/small_ship.nbt")));
}

TEST_F(RealWindow, TheMouseBreaksBuildsFromTheCatalogueAndAssembles) {
    start({"play", (scratch / "world").string(), "--generator", "flat"});
    // Each step is given a tick of its own. The view ends up 40° down, on the ground two cells to the north.
    for (const std::string_view action : {"mousemove_relative -- 0 280", "click 1", "key e", "type WOOL", "key space",
                                          "type cyan", "key Return", "click 3", "key 9", "click 3", "click 1"}) {
        act(action);
        settle();
    }
    xdotool({"key", "--delay", "40", "space", "space", "keydown", "space"});
    until_status([](const std::string& line) { return mentions(line, "flying") && place_in(line).y > 3.0; });

    const auto world = quit_and_open(scratch / "world");
    ASSERT_EQ(world->groups.size(), 1U);
    const Group& group = world->groups.begin()->second;
    EXPECT_EQ(group.grid.block({}), block("cyan_wool").state);
    EXPECT_TRUE(near(group.center().xyz, {0.5, -0.5, -1.5}, 0.1));
    EXPECT_EQ(world->terrain.block({0, -1, -2}), StateId::air);
}

TEST_F(RealWindow, TheMouseCraftsFromTheRecipeListInSurvival) {
    start({"play", (scratch / "world").string(), "--generator", "flat"});
    play({"key e", "type birch_log", "key Return", "key F3", "key e"});
    craft("birch_planks");
    const auto world = quit_and_open(scratch / "world");
    const ActorRecord& player = world->players.at("player").record;
    EXPECT_EQ(player.mode, GameMode::survival);
    EXPECT_EQ(player.inventory.count(*content().find_item("birch_planks")), 4);
    EXPECT_EQ(player.inventory.count(*content().find_item("birch_log")), 0);
}

TEST_F(RealWindow, TheKeyboardAloneMakesAWorldAndTheShopSellsBread) {
    const fs::path folder = scratch / "unmoor" / "worlds" / "Keys";
    launch({});
    until_logged("title: shown");
    // Worlds; New world; a name; Creative; Flat; and from the name again, Enter.
    act("key Down Down Return Tab Right space; type Keys; key Tab Tab Right Return");
    act("key Tab Tab Tab Tab Tab Tab Tab Return Up Up Up Up Return");
    enter();
    EXPECT_EQ(quit_and_open(folder)->record.settings.generator, "flat");

    start({"play", folder.string(), "--mod", "shop"});
    say("/give gold_ingot 5");
    play({"key e", "type shop:", "key Return", "mousemove_relative -- 0 280", "click 3", "click 3"});
    click("amount");
    // The middle of the slider is 2 or 3, and the arrow keys bring it to 4 and back to 3.
    play({"key Right Right Left"});
    click("buy");
    play({"key Escape"});
    const auto world = quit_and_open(folder);
    const Inventory& inventory = world->players.at("player").record.inventory;
    EXPECT_EQ(inventory.count(*content().find_item("bread")), 12);
    EXPECT_EQ(inventory.count(*content().find_item("gold_ingot")), 2);
}

TEST_F(RealWindow, ModsAreChosenForANewWorldAndForAnOldOne) {
    const fs::path folder = scratch / "unmoor" / "worlds" / "New world";
    launch({});
    until_logged("title: shown");
    click("Worlds; New world; Creative; Flat; Mods");
    click("switch crate; Done");
    act("key Return");
    enter();
    until_logged("loaded the mod crate");
    play({"key e", "type crate:", "key Return", "mousemove_relative -- 0 280", "click 3", "click 3", "key Escape"});
    click("Save and leave");
    until_logged("title: shown", 2);
    EXPECT_EQ(contents_of(folder / "mods.json"), R"({"mods":["crate"]})"
                                                 "\n");
    click("Worlds; Mods");
    click("switch crate; switch mirewood; Done");
    click("open New world");
    enter();
    until_logged("loaded the mod mirewood");
    until_logged("the group kind crate:stack is not defined here");
    EXPECT_EQ(quit_and_open(folder)->groups.size(), 1U);
}

TEST_F(RealWindow, AWorldThatHasBeenPlayedForAnHourIsBackedUp) {
    const fs::path folder = scratch / "world";
    {
        const auto world = ok(open_world_folder(folder, shared_content(), {"flat"}, {}));
        world->record.tick = u64{3600} * ticks_per_second;
        ok(save_now(*world));
    }
    launch({"play", folder.string()});
    until_logged("backed up to");
    quit_and_open(folder);
    EXPECT_EQ(list_backups(folder).size(), 1U);
}

TEST_F(RealWindow, FromTheTitleAWorldIsMadePlayedFoundAgainAndDeleted) {
    const fs::path folder = scratch / "unmoor" / "worlds" / "a-b";
    fs::create_directories(scratch / "unmoor");
    scratch.write("unmoor/settings.json", R"({"fov": "wide", "volume": 20})");
    launch({});
    until_logged("title: shown");
    until_logged(R"(settings.json: "fov" must be a number)");
    click("Worlds; New world");
    act("type ../a/b; key Tab; type 77");
    click("Creative; Flat");
    act("key Return");
    enter();
    act("mousemove_relative -- 0 280");
    settle();
    act("click 1");
    settle();
    // The settings: a wider view, and K for forward.
    act("key Escape");
    settle();
    click("Settings; Field of view +; Keys; Forward");
    act("key k; key Escape; key Escape");
    settle();
    act("keydown k");
    until_status([](const std::string& line) { return place_in(line).z < -1.0; });
    act("keyup k; key Escape");
    settle();
    click("Save and leave");
    until_logged("title: shown", 2);
    click("Quit");
    ASSERT_EQ(exit_status(), 0);
    const std::string settings = contents_of(scratch / "unmoor" / "settings.json");
    for (const char* entry : {R"("fov": 71)", R"("volume": 20)", R"("key_forward": "K")"}) {
        EXPECT_TRUE(mentions(settings, entry));
    }

    ok(back_up_world(folder, folder / "backups" / "backup-2026-01-01-000000"));
    launch({});
    until_logged("title: shown");
    click("Worlds; open a-b");
    enter();
    const Vec3 from = settle();
    EXPECT_LT(from.z, -1.0);
    act("key Escape");
    settle();
    click("Save and leave");
    until_logged("title: shown", 2);
    {
        const auto world = ok(open_world_folder(folder, shared_content(), {}, {}));
        EXPECT_EQ(world->record.settings.seed, 77U);
        ok(readable(*world, VolumeId::world, CellBox::at({}).grown(4)));
        EXPECT_EQ(world->terrain.block({0, -1, -2}), StateId::air);
        click("Delete; Delete");
        until_logged("is already open");
    }
    click("Delete; Delete");
    EXPECT_TRUE(eventually([&] { return !fs::exists(folder); }));
}

TEST_F(RealWindow, AWholeVisitFromTheTitleIsFoundAgainAfterARestart) {
    launch({});
    until_logged("title: shown");
    click("Worlds; New world");
    act("type Visit");
    click("Creative; Flat");
    act("key Return");
    enter();

    // In survival, the only log is set down, mined by hand, picked up, and made into planks.
    play({"mousemove_relative -- 0 400", "key e; type birch_log; key Return", "key F3", "click 3"});
    until_shown("holding nothing");
    act("mousedown 1");
    until_shown("holding 1 birch_log");
    play({"mouseup 1", "key e"});
    craft("birch_planks");
    // The wand sets a block of the ground loose.
    play({"key F3", "key e; type wand; key Return", "click 3", "click 1"});

    act("key m");
    until_shown("map of 0 0, zoom 0.50");
    act("mousemove 640 360 mousedown 1 mousemove 440 400 mouseup 1");
    until_shown("map of 100 -20");
    act("click --repeat 30 --delay 1 5");
    until_shown("zoom 128.00");
    act("keydown equal");
    until_shown("zoom 0.05");
    act("keyup equal; key space");
    until_shown("map of 0 0");
    act("keydown a");
    until_shown("map of -");
    play({"keyup a; key Escape", "key Escape"});
    // Graphics: the far view, low shadows and a longer render distance.
    click("Settings; Graphics; Far view, to 8,192 blocks; Shadows +; Render distance +");
    play({"key Escape"});
    click("Save and leave");
    until_logged("title: shown", 2);
    click("Quit");
    ASSERT_EQ(exit_status(), 0);

    launch({});
    until_logged("title: shown");
    click("Worlds; open Visit");
    enter();
    until_shown("holding 1 wand");
    until_logged("view 128 and far, shadows 1");
    act("key F4; key F5; key F6; keydown shift");
    until_status([](const std::string& line) { return mentions(line, "noclip") && place_in(line).y < -3.0; });
    const auto world = quit_and_open(scratch / "unmoor" / "worlds" / "Visit");
    EXPECT_EQ(world->players.at("player").record.inventory.count(*content().find_item("birch_planks")), 4);
    ASSERT_EQ(world->groups.size(), 1U);
    EXPECT_EQ(world->groups.begin()->second.grid.block({}), block("stone").state);
}

TEST_F(RealWindow, AClickTakesTheSeatOfACarAndKeysDriveIt) {
    start({"play", (scratch / "world").string(), "--generator", "flat"});
    say("/vehicle car 0.5 0 -9.5");
    say("/teleport -0.5 2.5 -10.5");
    until_shown("in build 1");
    play({"mousemove_relative -- 0 900", "click 3"});
    until_shown("driving");
    play({"keydown w", "keydown d", "keyup w keyup d", "key shift"});
    until_shown("standing");
    const auto world = quit_and_open(scratch / "world");
    const Group& car = world->groups.at(VolumeId{1});
    EXPECT_LT(car.center().xyz.z, -13.0);
    EXPECT_GT(car.center().xyz.x, 2.0);
    EXPECT_EQ(world->players.at("player").record.footing.frame, car.record.id);
}

TEST_F(RealWindow, TheTitleFillsAWindowOfTheSavedSize) {
    fs::create_directories(scratch / "unmoor");
    scratch.write("unmoor/settings.json", R"({"window_width": 960, "window_height": 540})");
    launch({});
    until_logged("title: shown");
    // It lies in the middle of the display, from 160, 90.
    EXPECT_TRUE(eventually([&] { return pixel_at(162, 92) != 0 && pixel_at(1117, 627) != 0; }));
    EXPECT_EQ(pixel_at(157, 87), 0U);
}

TEST_F(RealWindow, TheTitleOffersTheShowcaseAndResetsIt) {
    launch({});
    until_logged("title: shown");
    click("Visit the harbour");
    enter();
    say("/clear all");
    play({"key Escape"});
    click("Save and leave");
    until_logged("title: shown", 2);
    click("Reset; Reset");
    enter();
    const auto world = quit_and_open(scratch / "unmoor" / "worlds" / "showcase");
    EXPECT_TRUE(
        ok(open_world_folder(scratch / "unmoor" / "worlds" / "old harbour", shared_content(), {}, {}))->groups.empty());
    int in_harbour = 0;
    for (const auto& [id, group] : world->groups) {
        // Wrecks and ports lie further out.
        if (glm::length(group.center() - position_of(*world, world->players.at("player"))) > 90.0) continue;
        ++in_harbour;
        EXPECT_LT(tilt(group), 1.0);
    }
    EXPECT_EQ(in_harbour, 8) << "the lighthouse, the ship, three vehicles, a crane in two parts and its load";
    EXPECT_NEAR(world->players.at("player").record.footing.feet.xyz.y, 2.0, 1e-6);
}

}  // namespace unmoor::test
