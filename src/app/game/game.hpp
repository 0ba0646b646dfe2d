#pragma once

#include "app/game/window.hpp"
#include "sim/world.hpp"

namespace unmoor {

/// Serves a world on a thread of its own, and plays it in the window until that is closed or a stop signal comes.
/// The world is saved before this returns.
Result<> play_world(Window& window, std::unique_ptr<World> world, const std::string& player_name);

}  // namespace unmoor
