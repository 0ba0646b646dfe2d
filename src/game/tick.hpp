#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Advances one tick. It fails only if the world file cannot be read.
Result<> tick_world(World& world);

/// Brings the light up to date and adds its changes to the events.
void settle_light(World& world, size_t budget = WorldLight::unlimited);

}  // namespace unmoor
