#pragma once

#include <optional>
#include <span>

#include "voxel/volume.hpp"

namespace unmoor {

struct RayHit {
    VolumeId volume{};
    Cell cell;
    /// The face that the ray entered, in the volume's grid.
    Face face = Face::up;
    GridPos point;
    double distance = 0.0;
};

/// Which boxes of a block stop a ray.
using RayStops = std::vector<BlockBox> Geometry::*;

/// The nearest box that a ray enters within `reach`, in any of the volumes. `direction` has length 1.
std::optional<RayHit> cast_ray(std::span<const NamedVolume> volumes, WorldPos from, Vec3 direction, double reach,
                               RayStops stops = &Geometry::picking);
/// Like `cast_ray`, within one volume's own grid.
std::optional<RayHit> cast_in(const NamedVolume& named, GridPos from, Vec3 direction, double reach, RayStops stops);

/// How far a ray goes before it is in a box, if it ever is.
std::optional<double> distance_into(const WorldBounds& box, WorldPos from, Vec3 direction);

}  // namespace unmoor
