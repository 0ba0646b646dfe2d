#pragma once

#include "ui/gui.hpp"
#include "window/gamepads.hpp"

namespace unmoor {

/// Works screens with a gamepad. The cross moves the focus and the left stick a pointer, and the buttons act on
/// whichever moved last. Pointers are in pixels from the top left.
class PadScreens {
public:
    std::optional<GuiEvent> translate(PadEvent event, glm::vec2 pointer);
    /// Moves the pointer within a window of that size, scrolls, and repeats a held direction.
    std::vector<GuiEvent> advance(const Gamepads& pads, double seconds, glm::vec2& pointer, glm::vec2 window);
    bool points() const { return points_; }

private:
    bool points_ = false;
    /// The button that is down as a mouse button.
    std::optional<PadButton> clicking_;
    /// The direction that was pressed last.
    PadButton repeating_ = PadButton::up;
    /// Seconds until it repeats, and until a click is no longer the second of two.
    double repeat_wait_ = std::numeric_limits<double>::infinity();
    double double_click_wait_ = 0.0;
    /// The part of a wheel's step that the right stick has turned.
    double scrolled_ = 0.0;
};

}  // namespace unmoor
