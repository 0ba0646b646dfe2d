#pragma once

#include "sim/world.hpp"

namespace unmoor {

/// Burns away the flammable blocks of awake groups that touch lava, by their burn odds.
void scorch_groups(World& world);

}  // namespace unmoor
