#include "support/screen.hpp"
#include "support/worlds.hpp"

namespace unmoor::test {
namespace {

class HabitsWindow : public WindowTest, public Screen {
protected:
    void start_with(std::string_view settings) {
        fs::create_directories(scratch / "unmoor");
        scratch.write("unmoor/settings.json", text(R"({{"render_distance": 4{}}})", settings));
        start({"play", (scratch / "world").string(), "--generator", "flat", "--mode", "survival", "--cheats", "on"});
    }
};

}  // namespace

TEST_F(HabitsWindow, StacksAreSpreadGatheredAndSwapped) {
    start_with("");
    say("/give coal 20");
    play({"key e"});
    click("hotbar");
    settle();
    // Slots are 48 apart. Three get 6 each, and then two get one.
    const std::string step = "mousemove_relative 48 0";
    play({text("{0} mousedown 1 {0} {0} mouseup 1", step), text("{0} mousedown 3 {0} mouseup 3", step), "key 9"});
    // The third slot gathers all, puts it down, and gives it to the first.
    play({"mousemove_relative -- -144 0 click --repeat 2 --delay 30 1", "mousemove_relative 0 -58 click 1", "key 1",
          "key e"});
    until_shown("holding 20 coal");
    const auto world = quit_and_open(scratch / "world");
    EXPECT_EQ(world->players.at("player").record.inventory.count(*content().find_item("coal")), 20);
}

TEST_F(HabitsWindow, TheInventoryKeyClosesTheCatalogueUnlessASearchHasBegun) {
    start_with("");
    play({"key F3", "key e", "key e"});
    until_logged("text input: off");
    play({"key e", "type helm", "key Return"});
    until_shown("holding 1 helm");
    play({"key e"});
    click("Type to search");
    play({"type engine", "key Return"});
    until_shown("holding 1 engine");
    play({"key e"});
    click("category food; items");
    until_shown("holding 1 apple");
}

TEST_F(HabitsWindow, TheFreeCameraLeavesThePlayerAloneAndAScreenshotIsSaved) {
    start_with(R"(, "invert_look": true, "brightness": 150)");
    say("/give bricks 2");
    // Inverted, the mouse goes up to look at the ground.
    play({"mousemove_relative -- 0 -280", "click 3"});
    until_shown("holding 1 bricks");
    const Vec3 from = settle();
    play({"key F7", "keydown s", "click 3", "key q", "keyup s", "key F12"});
    until_logged("notice: The screenshot is");
    EXPECT_EQ(settle(), from);
    until_shown("holding 1 bricks");
    const fs::directory_iterator saved(scratch / "unmoor" / "screenshots");
    EXPECT_EQ(contents_of(saved->path()).substr(1, 3), "PNG");
}

}  // namespace unmoor::test
