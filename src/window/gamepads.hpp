#pragma once

#include <bitset>
#include <glm/glm.hpp>
#include <memory>
#include <vector>

#include "ui/pad_buttons.hpp"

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

/// What one gamepad reports.
struct PadReading {
    /// By `PadButton`, from 0 to 1.
    std::array<double, pad_button_labels.size()> buttons{};
    /// With no dead zone.
    PadSticks sticks;
};

/// The platform's gamepads.
class PadDevices {
public:
    /// If they cannot be looked for, that is logged, and there are none.
    PadDevices();
    ~PadDevices();
    PadDevices(const PadDevices&) = delete;
    PadDevices& operator=(const PadDevices&) = delete;

    /// Call it after the window's events have been taken.
    std::vector<PadReading> read();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// All gamepads that are plugged in, as one.
class Gamepads {
public:
    /// Call it in each frame, after the window's events. It returns the buttons that have gone down or up.
    std::vector<PadEvent> update();

    size_t count() const { return count_; }
    const PadSticks& sticks() const { return sticks_; }
    bool is_held(PadButton button) const { return held_[raw(button)]; }

private:
    PadDevices devices_;
    size_t count_ = 0;
    std::bitset<pad_button_labels.size()> held_;
    PadSticks sticks_;
};

}  // namespace unmoor
