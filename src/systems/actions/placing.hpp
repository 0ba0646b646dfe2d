#pragma once

#include "model/placement.hpp"
#include "world/world.hpp"

namespace unmoor {

/// Places the block of the held item, unless it would enclose a player or a creature.
Result<> place_held(World& world, Actor& player, VolumeId volume, const Click& click);

}  // namespace unmoor
