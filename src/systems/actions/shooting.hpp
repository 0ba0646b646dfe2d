#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Lets fly what the player holds, after drawing it for that many ticks: an arrow from a bow, or a spear. A fire charge
/// needs no drawing.
Result<> shoot_held(World& world, Actor& player, int ticks);

}  // namespace unmoor
