#pragma once

#include "motion/volume_solid.hpp"
#include "motion/walker.hpp"
#include "world/world.hpp"

// Moving an entity among volumes that move too.
namespace unmoor {

/// Where a group was at the start of this tick.
const Pose& earlier_pose(const World& world, const Group& group);

/// No point of the group has gone further (m) in this tick.
double stride_of(const World& world, const Group& group);

/// Notes how far the groups have just moved, for `surroundings_of`.
void measure_strides(World& world);

/// The volumes that something at that footing may touch in this tick, and those that may have swept past it.
Surroundings surroundings_of(const World& world, const Footing& footing, double reach);

/// Moves it by one tick, as a player would move. Returns how far it came down.
double move_entity(World& world, Actor& entity, const Surroundings& around, const WalkInput& input, WalkRules rules);

}  // namespace unmoor
