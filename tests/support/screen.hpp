#pragma once

#include <csignal>

#include "store/world_file.hpp"
#include "support/process.hpp"
#include "systems/blueprints/launch.hpp"
#include "systems/menus/menus.hpp"

namespace unmoor::test {

/// The real program in a real window, driven by real key presses. It is watched through its debug log.
class Screen {
public:
    void launch(std::vector<std::string> arguments) {
        if (!screen_) open_display();
        arguments.insert(arguments.begin(), game_program());
        game_.emplace(arguments, std::vector<std::string>{display_, "UNMOOR_LOG=debug", "LANGUAGE=en",
                                                          "XDG_DATA_HOME=" + scratch.path().string(),
                                                          "XDG_CONFIG_HOME=" + scratch.path().string(),
                                                          "XDG_CACHE_HOME=" + scratch.path().string()});
    }

    /// As `setxkbmap` names it. Call it before `launch`.
    void set_layout(const std::string& layout) {
        if (!screen_) open_display();
        ASSERT_EQ(Process({"setxkbmap", layout}, {display_}).wait(), 0);
    }

    void start(std::vector<std::string> arguments) {
        launch(std::move(arguments));
        enter();
    }

    /// Waits until the log has said so that many times.
    void until_logged(std::string_view words, size_t times = 1) {
        const auto count = [&] { return split(replace_all(game_->err(), words, "\1"), '\1').size() - 1; };
        if (!eventually([&] { return count() >= times; })) {
            throw std::runtime_error("it never happened: " + game_->err());
        }
    }

    /// Events reach the game in order, so screens need no waiting for.
    void act(std::string_view actions) const {
        for (const std::string_view action : split(actions, ';')) {
            const std::vector<std::string_view> words = split(trimmed(action), ' ');
            xdotool({words.begin(), words.end()});
        }
    }

    /// Clicks widgets by their names, separated by semicolons, each once the game's log says where it is.
    void click(std::string_view names, bool with_shift = false) {
        for (const std::string_view name : split(names, ';')) {
            const std::string entry = text("|{}@", trimmed(name));
            std::string log;
            size_t at = std::string::npos;
            const bool is_shown = eventually([&] {
                log = game_->err();
                const size_t line = log.rfind("widgets: ");
                const size_t clicked = log.rfind("clicked: ");
                const bool is_current = line != std::string::npos && (clicked == std::string::npos || clicked < line);
                at = is_current && log.ends_with('\n') ? log.find(entry, line) : std::string::npos;
                return at != std::string::npos;
            });
            if (!is_shown) throw std::runtime_error(text("{} is never shown: {}", name, log));
            at += entry.size();
            act(text("mousemove {} {}", log.substr(at, log.find('|', at) - at),
                     with_shift ? "keydown shift click 1 keyup shift" : "click 1"));
            if (!eventually([&] { return game_->err().find("clicked: ", log.size()) != std::string::npos; })) {
                throw std::runtime_error(text("the click on {} missed: {}", name, game_->err()));
            }
        }
    }

    int exit_status() { return game_->wait(); }

    /// Waits for the ground, and captures the mouse.
    void enter() {
        until_status([](const std::string& line) { return mentions(line, "standing"); });
        xdotool({"mousemove", "640", "360", "click", "1"});
        settle();
    }

    void xdotool(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "xdotool");
        ASSERT_EQ(Process(arguments, {display_}).wait(), 0);
    }

    /// Waits for a new line about the player that `wanted` takes, and returns it.
    std::string until_status(const std::function<bool(const std::string&)>& wanted) {
        const size_t seen = game_->err().size();
        std::string line;
        const bool found = eventually([&] {
            const std::string log = game_->err();
            const size_t at = log.rfind("client: ");
            if (!game_->running()) throw std::runtime_error("the game ended: " + log);
            if (at == std::string::npos || at < seen || !log.ends_with('\n')) return false;
            line = log.substr(at, log.find('\n', at) - at);
            return wanted(line);
        });
        if (!found) throw std::runtime_error("it never happened: " + game_->err());
        return line;
    }

    /// Lets the game take in all that has been pressed, and returns where the player then is.
    Vec3 settle() {
        const auto any = [](const std::string& /*line*/) { return true; };
        until_status(any);
        return place_in(until_status(any));
    }

    static Vec3 place_in(const std::string& line) {
        Vec3 place(0.0);
        std::istringstream(line.substr(line.find(" at ") + 4)) >> place.x >> place.y >> place.z;
        return place;
    }

    std::unique_ptr<World> quit_and_open(const fs::path& folder) {
        EXPECT_EQ(game_->stop(SIGTERM), 0) << game_->err();
        return ok(open_world_folder(folder, shared_content(), {}, {}));
    }

    /// Each step is given a tick of its own.
    void play(std::initializer_list<std::string_view> steps) {
        for (const std::string_view step : steps) {
            act(step);
            settle();
        }
    }

    std::string until_shown(std::string_view words) {
        return until_status([&](const std::string& line) { return mentions(line, words); });
    }

    /// Types a line into the chat.
    void say(const std::string& line) {
        play({"key Return"});
        xdotool({"type", line});
        play({"key Return"});
    }

    /// What the display shows there, as 0xRRGGBB.
    u32 pixel_at(int x, int y) const {
        // An X window dump: a header of big-endian words, a table of colours, and the rows.
        const std::string dump = contents_of(scratch / "Xvfb_screen0");
        const auto word = [&](size_t at) {
            u32 value = 0;
            std::memcpy(&value, &dump.at(at), sizeof value);
            return value;
        };
        const auto field = [&](size_t index) { return size_t{__builtin_bswap32(word(4 * index))}; };
        return word(field(0) + 12 * field(19) + y * field(12) + size_t{4} * x) & 0xffffffU;
    }

    std::string log() const { return game_->err(); }

    Scratch scratch;

private:
    void open_display() {
        screen_.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten",
                                                 "tcp", "-noreset", "-fbdir", scratch.path().string()});
        if (!eventually([&] { return screen_->out().ends_with('\n'); })) throw std::runtime_error(screen_->err());
        display_ = text("DISPLAY=:{}", trimmed(screen_->out()));
    }

    std::optional<Process> screen_;
    std::string display_;
    std::optional<Process> game_;
};

class WindowTest : public testing::Test {
protected:
    void SetUp() override {
        if (!is_installed("Xvfb") || !is_installed("xdotool")) GTEST_SKIP() << "this needs Xvfb and xdotool";
    }
};

}  // namespace unmoor::test
