#pragma once

#include "window/window_event.hpp"

union SDL_Event;

// This header is private to this folder.
namespace unmoor {

/// None for an event that the game has no use for. `density` is the pixels to a unit of the mouse's position.
std::optional<WindowEvent> window_event_of(const SDL_Event& event, float density);

}  // namespace unmoor
