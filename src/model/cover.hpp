#pragma once

#include "voxel/world_volume.hpp"

namespace unmoor {

/// What rain lands on.
struct Cover {
    VolumeId volume{};
    Cell cell;
    /// Of its top, in the world.
    double height = 0.0;
};

/// The highest fluid, or block that collides, straight above `bottom`: in what is loaded of the world, or in a group.
std::optional<Cover> cover_over(const WorldVolume& world, std::span<const NamedVolume> groups, WorldPos bottom);

}  // namespace unmoor
