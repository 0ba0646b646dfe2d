#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Puts a group at another pose and gives it a velocity there. What is jointed to it or lies on it goes along, and so
/// do the riders of all. It fails, and moves nothing, if a joint holds one of them to the world or there is no room.
Result<> place_group(World& world, VolumeId id, const Pose& pose, const Velocity& velocity, const Agent& by);

}  // namespace unmoor
