#pragma once

#include <bitset>
#include <map>

#include "client/free_camera.hpp"
#include "ui/hud.hpp"
#include "window/screen_events.hpp"

namespace unmoor {

/// Turns the keyboard, the mouse and gamepads into a client's controls.
class Input {
public:
    /// The view options that keys toggle. They are not saved.
    struct Switches {
        bool frame_rate = false;
        bool debug = false;
        bool hidden = false;
        Perspective perspective = Perspective::first;
        bool wireframe = false;
        bool textures = true;
    };

    Input(Window& window, Client& client, Hud& hud, Settings& settings)
        : window_(window), client_(client), hud_(hud), settings_(settings), events_(window) {}
    ~Input() { capture(false); }
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    /// Handles every waiting event. `seconds` is the time since the last call.
    void poll(double seconds);
    /// The controls for one tick. A press counts for at least one tick, however short it was.
    Controls take_controls();

    /// Is offered each file that is dropped on the window, and returns whether it took it. The rest are builds.
    std::function<bool(const fs::path&)> take_dropped_file;

    bool wants_to_quit() const { return quit_; }
    bool mouse_captured() const { return captured_; }
    /// In pixels from the top left.
    glm::vec2 pointer() const { return events_.pointer(); }
    bool pad_points() const { return events_.pad_points(); }
    const Switches& switches() const { return switches_; }
    /// While there is one, it takes the controls, and the player stands still.
    const std::optional<FreeCamera>& free_camera() const { return free_camera_; }
    /// Whether the key for a screenshot has been pressed since the last call.
    bool take_screenshot_wish() { return std::exchange(wants_screenshot_, false); }

    using Actions = std::bitset<action_types.size()>;
    /// What outlasts a reload: the views, the keys that are held, and whether the mouse is.
    struct Lasting {
        Switches switches;
        Perspective other_view{};
        bool was_driving = false;
        Actions held;
        std::map<std::string, Action> held_keys;
        bool captured = false;
    };
    Lasting lasting() const;
    void carry_on(const Lasting& earlier);

private:
    void on_event(const WindowEvent& event);
    void on_key(const WindowEvent& event);
    /// Updates the held keys, and returns the action whose key has just gone down, if any.
    std::optional<Action> track(const WindowEvent& event);
    /// Toggles a view that reveals more than ordinary play does, if cheats allow it, and tells the player.
    void switch_view(Action action, bool& is_on, bool usual);
    void steer_map(double seconds);
    /// Radians, to the right and up, before the look is inverted.
    void turn_view(glm::dvec2 by);
    /// What the wheel and a gamepad's shoulder buttons do in play.
    void step_hotbar(int steps);
    WalkInput walk_input(const Actions& active) const;
    void on_pad(PadEvent event, double seconds);
    /// Acts on what gamepads hold. `seconds` is the time since the last call.
    void follow_pads(double seconds);
    void on_press(Action action, double seconds);
    /// Frees the mouse when a screen has opened, and takes it back when that has closed.
    void follow_screens();
    void capture(bool captured);

    Window& window_;
    Client& client_;
    Hud& hud_;
    Settings& settings_;
    ScreenEvents events_;
    Actions held_;
    Actions pressed_;
    /// The action that each held key began, by the key's place. By the time that a key goes up, it may stand for
    /// another sign.
    std::map<std::string, Action> held_keys_;
    Switches switches_;
    std::optional<FreeCamera> free_camera_;
    /// A click of the left stick sprints until the stick is let go.
    bool pad_sprints_ = false;
    bool wants_screenshot_ = false;
    Perspective other_view_ = Perspective::behind;
    bool was_driving_ = false;
    bool screen_open_ = false;
    bool captured_ = false;
    bool quit_ = false;
};

}  // namespace unmoor
