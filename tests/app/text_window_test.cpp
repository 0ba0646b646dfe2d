#include "support/screen.hpp"

namespace unmoor::test {
namespace {

class TextWindow : public WindowTest, public Screen {
protected:
    void start_with_layout(const std::string& layout) {
        set_layout(layout);
        fs::create_directories(scratch / "unmoor");
        scratch.write("unmoor/settings.json", R"({"render_distance": 4, "language": "de"})");
        fs::create_directory(scratch / "echo");
        scratch.write("echo/mod.json", R"({"name": "echo"})");
        scratch.write("echo/init.lua",
                      R"(unmoor.on("player_said", function(_, e) print("said: " .. e.text .. ".") end))");
        start({"play", (scratch / "world").string(), "--generator", "flat", "--mod", (scratch / "echo").string()});
        play({"key Return"});
    }
};

}  // namespace

TEST_F(TextWindow, TheChatIsEditedWithKeysAndTheMouse) {
    start_with_layout("de");
    act("type one; key space; type two; key space; type six; key ctrl+Left ctrl+shift+Left ctrl+x Home ctrl+v");
    // 29 is the place of the US Y, where a German keyboard has its Z.
    act("key End BackSpace ctrl+29 Home; mousemove 28 548 click --repeat 2 --delay 30 1; type ten; key Return");
    until_logged("said: ten one six.");
}

TEST_F(TextWindow, ShortcutsWorkWithoutLatinLetters) {
    start_with_layout("ru");
    // The places of the US Q, A, C and V.
    act("key 24 ctrl+38 ctrl+54 End ctrl+55 Return");
    until_logged("said: йй.");
}

}  // namespace unmoor::test
