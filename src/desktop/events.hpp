#pragma once

#include "desktop/window.hpp"
#include "gamepad/pad_screens.hpp"
#include "ui/bindings.hpp"
#include "ui/gui.hpp"

union SDL_Event;

namespace unmoor {

/// Returns the name of an event's key or mouse button, as in `Bindings`, or an empty string for any other event.
std::string key_of(const SDL_Event& event);
/// Returns the key and the sign that it stands for, if the event is a press.
KeyPress press_of(const SDL_Event& event);
bool is_key_name(const std::string& name);
/// The `KeyLayout` of the keyboard layout that is in use.
std::string key_label(const std::string& place);

/// Turns SDL's events into those of a screen.
class ScreenEvents {
public:
    explicit ScreenEvents(Window& window) : window_(window) {}

    /// None for an event that is not the keyboard's or the mouse's.
    std::optional<GuiEvent> translate(const SDL_Event& event);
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
