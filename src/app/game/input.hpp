#pragma once

#include <bitset>

#include "app/game/window.hpp"
#include "client/client.hpp"
#include "ui/hud.hpp"

union SDL_Event;

namespace unmoor {

/// Turns the keyboard and the mouse into a client's controls.
class Input {
public:
    Input(Window& window, Client& client, Hud& hud) : window_(window), client_(client), hud_(hud) {}

    /// Takes every waiting event.
    void poll();
    /// The controls for one tick. A press counts for at least one tick, however short it was.
    Controls take_controls();

    bool wants_to_quit() const { return quit_; }
    bool mouse_captured() const { return captured_; }
    /// In pixels from the top left.
    glm::vec2 pointer() const { return pointer_; }
    bool shows_frame_rate() const { return frame_rate_; }

private:
    enum Action : u8 { forward, back, left, right, jump, sneak, sprint, attack, use, action_count };

    void on_key(const SDL_Event& event);
    void on_button(const SDL_Event& event);
    /// Whether the open screen took the event.
    bool offer_to_screen(const SDL_Event& event);
    /// Frees the mouse when a screen has opened, and takes it back when that has closed.
    void follow_screens();
    void set(Action action, bool down);
    void capture(bool captured);

    Window& window_;
    Client& client_;
    Hud& hud_;
    std::bitset<action_count> held_;
    std::bitset<action_count> pressed_;
    glm::vec2 pointer_{-1.0F};
    bool screen_open_ = false;
    bool captured_ = false;
    bool quit_ = false;
    bool frame_rate_ = false;
};

}  // namespace unmoor
