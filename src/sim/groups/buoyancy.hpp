#pragma once

#include "sim/entities/burden.hpp"
#include "sim/groups/group.hpp"
#include "voxel/columns.hpp"

namespace unmoor {

/// Sets `group.record.load` to what the world's fluid does to it over the next tick: lift by the volume of its
/// blocks, drag toward the speed of the current, and heave damping.
void float_group(const WorldVolume& world, const Columns& columns, Group& group, double gravity,
                 const Burden& riders = {});

}  // namespace unmoor
