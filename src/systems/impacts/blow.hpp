#pragma once

#include "systems/impacts/damage.hpp"
#include "systems/impacts/movers.hpp"

namespace unmoor {

/// Spends the energy of an impact on the blocks that meet, layer by layer, and slows its two movers by as much. Both of
/// its volumes must be in memory.
void strike_blow(const World& world, const physics::Impact& impact, Movers& movers, Damage& damage);

}  // namespace unmoor
