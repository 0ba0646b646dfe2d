#pragma once

#include "world/world.hpp"

namespace unmoor {

/// A digest of the tick, the loaded terrain, the groups, the joints and the actors, with all their saved components.
u64 hash_world(World& world);

}  // namespace unmoor
