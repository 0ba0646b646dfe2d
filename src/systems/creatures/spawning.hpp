#pragma once

#include "sim/world.hpp"

namespace unmoor {

/// Keeps the land around players stocked: animals on lit ground, and hunters in the dark. Those that no player is
/// near go again, unless they are kept.
void spawn_creatures(World& world);

}  // namespace unmoor
