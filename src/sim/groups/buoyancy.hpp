#pragma once

#include <optional>

#include "sim/groups/group.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor {

/// Newtons at the centre of mass, and newton metres about it.
struct Load {
    Vec3 force{0.0};
    Vec3 torque{0.0};
};

/// What the world's fluid does to a group over the next tick: lift by the volume of its blocks, drag and heave
/// damping. None if it is dry.
std::optional<Load> fluid_load(const WorldVolume& world, const Group& group);

}  // namespace unmoor
