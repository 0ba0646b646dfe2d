#pragma once

#include "world/world.hpp"

// Tells scripts of the blocks and the islands that have come into memory.
namespace unmoor::lua {

class Dispatcher;

/// The dispatcher outlives the world.
void install_load_callbacks(const Dispatcher& dispatcher, Registry& registry);
/// Posts `island_loaded` and `on_load` for what has come since the last call.
void post_load_callbacks(Dispatcher& dispatcher, World& world);

}  // namespace unmoor::lua
