#pragma once

#include "app/game/window.hpp"
#include "ui/bindings.hpp"
#include "ui/gui.hpp"

union SDL_Event;

namespace unmoor {

/// As in `Bindings`; empty unless the event is of a key or a mouse button.
std::string key_of(const SDL_Event& event);
/// The same with the sign that it stands for, if the event is of one that has gone down.
KeyPress press_of(const SDL_Event& event);
bool is_key_name(const std::string& name);
/// A `KeyLayout` for the one that is in use.
std::string key_label(const std::string& place);

/// Turns SDL's events into those of a screen.
class ScreenEvents {
public:
    explicit ScreenEvents(const Window& window) : window_(window) {}

    /// None for an event that is not the keyboard's or the mouse's.
    std::optional<GuiEvent> translate(const SDL_Event& event);
    /// In pixels from the top left.
    glm::vec2 pointer() const { return pointer_; }

private:
    const Window& window_;
    glm::vec2 pointer_{-1.0F};
    /// Followed event by event, since by now it may have been let go.
    bool shift_ = false;
};

}  // namespace unmoor
