#pragma once

#include "window/pad_screens.hpp"
#include "window/window.hpp"

namespace unmoor {

/// Turns the window's events into those of a screen.
class ScreenEvents {
public:
    explicit ScreenEvents(Window& window) : window_(window) {}

    /// None for an event that is not the keyboard's or the mouse's.
    std::optional<GuiEvent> translate(const WindowEvent& event);
    std::optional<GuiEvent> translate(PadEvent event);
    /// Call it in each frame in which a screen is open. It returns what a gamepad's sticks and held buttons do.
    std::vector<GuiEvent> advance_pad(double seconds);
    /// Records that a gamepad has been used. That holds until a key or the mouse is.
    void use_pad() { uses_pad_ = true; }
    bool uses_pad() const { return uses_pad_; }
    bool pad_points() const { return uses_pad_ && pad_.points(); }
    /// In pixels from the top left.
    glm::vec2 pointer() const { return pointer_; }

private:
    Window& window_;
    PadScreens pad_;
    bool uses_pad_ = false;
    glm::vec2 pointer_{-1.0F};
    /// The state of Shift, tracked event by event, since it may have been released by the time an event is handled.
    bool shift_ = false;
};

}  // namespace unmoor
