#pragma once

#include <bitset>
#include <glm/glm.hpp>
#include <vector>

#include "ui/pad_buttons.hpp"

struct SDL_Gamepad;
union SDL_Event;

namespace unmoor {

struct PadEvent {
    PadButton button{};
    bool is_down = false;

    bool operator==(const PadEvent&) const = default;
};

/// Right and up, each from -1 to 1. A stick near its middle reads exactly 0.
struct PadSticks {
    glm::dvec2 left{0.0};
    glm::dvec2 right{0.0};

    bool operator==(const PadSticks&) const = default;
};

/// All gamepads that are plugged in, as one.
class Gamepads {
public:
    /// If SDL cannot look for gamepads, that is logged, and there are none.
    Gamepads();
    ~Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;

    /// None unless the event presses or releases a button.
    std::optional<PadEvent> translate(const SDL_Event& event);
    /// Call it in each frame, after the events. It follows pads that come and go, reads the sticks, and returns the
    /// release of each button that no pad holds any longer.
    std::vector<PadEvent> update();

    size_t count() const { return pads_.size(); }
    const PadSticks& sticks() const { return sticks_; }
    bool is_held(PadButton button) const { return held_[raw(button)]; }

private:
    void follow_plugs();

    bool is_started_ = false;
    std::vector<SDL_Gamepad*> pads_;
    std::bitset<pad_button_labels.size()> held_;
    PadSticks sticks_;
};

}  // namespace unmoor
