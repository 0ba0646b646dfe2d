#pragma once

#include "world/world.hpp"

// Launching: a boat that lies aground is lifted clear and hauled to the nearest water that floats it.
namespace unmoor {

/// It has a helm and no way of moving on land, and it lies at rest on something other than water.
bool is_aground(const World& world, const Group& group);

/// Finds the way and starts on it. The error says what keeps it from the water.
Result<> start_haul(World& world, Group& group, const Actor& player);

/// What the haul that is under way does to a group in this tick.
physics::Load run_haul(World& world, Group& group);

}  // namespace unmoor
