#pragma once

#include "sim/groups/group.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor {

/// Sets `group.record.load` to what the world's fluid does to it over the next tick: lift by the volume of its
/// blocks, drag and heave damping.
void float_group(const WorldVolume& world, Group& group);

}  // namespace unmoor
