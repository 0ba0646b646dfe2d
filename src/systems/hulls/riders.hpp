#pragma once

#include "systems/hulls/state.hpp"
#include "world/world.hpp"

namespace unmoor {

// The weight of players, creatures and items on floating groups.

/// A sleeping group wakes once its riders have walked far enough to shift this many kg·m for each kg of its own.
constexpr double waking_shift = 0.002;

/// Sums up what stands on each group in fluid, and wakes those on which that has changed.
void weigh_riders(World& world);
Burden burden_on(const World& world, const Group& group);

}  // namespace unmoor
