#include "support/screen.hpp"
#include "support/worlds.hpp"
#include "systems/blueprints/launch.hpp"
#include "systems/menus/menus.hpp"

namespace unmoor::test {
namespace {

/// Keys that are given as numbers are X's codes for places: 16 is the US 7, 25 W, 29 Y, 35 ], 60 the stop and 61 /.
class KeysWindow : public WindowTest, public Screen {
protected:
    void start_flat(const std::string& layout) {
        set_layout(layout);
        fs::create_directories(scratch / "unmoor");
        scratch.write("unmoor/settings.json", R"({"render_distance": 4, "key_textures": "Z"})");
        start({"play", (scratch / "world").string(), "--generator", "flat"});
    }
    void zoom_with(std::string_view out, std::string_view in) {
        act(text("keydown {}", out));
        until_shown("zoom 128.00");
        act(text("keyup {}; keydown {}", out, in));
        until_shown("zoom 0.05");
        act(text("keyup {}", in));
    }
};

}  // namespace

TEST_F(KeysWindow, OnAGermanKeyboardSignsGoByTheCharacterAndTextInputIsOnOnlyInAField) {
    start_flat("de");
    play({"key 61", "key m"});
    zoom_with("61", "35");
    play({"key Escape", "key Escape", "key Escape", "key 52"});
    until_logged("Textures off; Y undoes that");
    EXPECT_FALSE(mentions(log(), "text input: on"));

    play({"key shift+16"});
    until_logged("text input: on at 12 534");
    play({"type mode", "key space", "type survival", "key Return"});
    until_logged("text input: off");
    EXPECT_EQ(quit_and_open(scratch / "world")->players.at("player").record.mode, GameMode::survival);
}

TEST_F(KeysWindow, OnAFrenchKeyboardWalkingGoesByPlace) {
    start_flat("fr");
    act("keydown 25");
    until_status([](const std::string& line) { return place_in(line).z < -1.0; });
    play({"keyup 25", "key 52", "key 58"});
    until_logged("Textures off; W undoes that");
    zoom_with("15", "21");
    play({"key Escape", "key shift+60"});
    until_logged("text input: on");
}

TEST_F(KeysWindow, ANewSurvivalWorldHasNoCheatsUntilThePauseMenuAllowsThem) {
    launch({});
    until_logged("title: shown");
    click("Worlds; New world; Flat");
    act("key Return");
    enter();
    play({"key F3", "key f", "key t"});
    for (const char* refusal : {"Cannot change mode: cheats are off", "Wireframe: that key needs cheats",
                                "Textures: that key needs cheats"}) {
        until_logged(refusal);
    }
    play({"key Escape"});
    click("cheats");
    settle();
    play({"key Escape", "key f", "key v"});
    until_logged("Wireframe on; F undoes that");
    until_logged("Vsync off");
    const auto world = quit_and_open(scratch / "unmoor" / "worlds" / "New world");
    EXPECT_EQ(world->players.at("player").record.mode, GameMode::survival);
    EXPECT_EQ(world->record.rules[rule::cheats], 1);
}

TEST_F(KeysWindow, CheatsCanBeChosenForANewSurvivalWorld) {
    launch({});
    until_logged("title: shown");
    click("Worlds; New world; Flat; On");
    act("key Return");
    enter();
    play({"key F3"});
    until_logged("notice: Creative mode");
}

}  // namespace unmoor::test
