#pragma once

#include "voxel/world_volume.hpp"

namespace unmoor {

/// What rain lands on.
struct Cover {
    VolumeId volume{};
    Cell cell;
    /// The world y of its top.
    double height = 0.0;
};

/// Returns the highest fluid or colliding block straight above `bottom`, in the loaded world or in one of `groups`.
std::optional<Cover> cover_over(const WorldVolume& world, std::span<const NamedVolume> groups, WorldPos bottom);

}  // namespace unmoor
