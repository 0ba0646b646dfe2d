#pragma once

#include "app/game/desk.hpp"
#include "sim/world.hpp"

namespace unmoor {

/// Why play has ended.
enum class Leaving : u8 { to_the_title, for_good };

/// Serves a world on a thread of its own, and plays it until the player leaves, the window is closed or a stop signal
/// comes. The world is saved before this returns.
Result<Leaving> play_world(Desk& desk, std::unique_ptr<World> world, const std::string& player_name);

}  // namespace unmoor
