#pragma once

#include "systems/hulls/hull_job.hpp"
#include "world/world.hpp"

// What fluid does to groups: they float, flood and sway, and take their fluid along when they are assembled and moored.
namespace unmoor {

/// Makes a group seaworthy as it is now. With `keeps_weight` it only ballasts, and makes no block lighter than it is.
void trim(World& world, Group& group, bool keeps_weight = false);

/// Whether there is known to be no fluid in the group or at its berth, so that mooring need not survey its hull.
bool moors_in_the_dry(const World& world, const Group& group, std::optional<Pose> at);

void install_hulls(Registry& registry);

}  // namespace unmoor
