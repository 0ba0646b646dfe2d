#pragma once

#include "motion/solid.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// The fluid at a point.
struct FluidSample {
    /// Null if it is dry there.
    const FluidType* fluid = nullptr;
    FluidMovement movement;
    /// Under the surface, in metres, up to the limit that was asked for.
    double depth = 0.0;
    /// m/s.
    Vec3 current{0.0};
    /// The group whose hull the point is in, or the world.
    VolumeId holder{};
};

/// What one volume says of a point, at that pose. A group says nothing outside its hull.
std::optional<FluidSample> sample_fluid_in(const NamedVolume& named, const Pose& pose, WorldPos point, double limit);

/// A hull keeps the world's fluid out. The world comes first in these.
FluidSample sample_fluid_at(Solids solids, WorldPos point, double limit = 1.0);
FluidSample sample_fluid_at(std::span<const NamedVolume> volumes, WorldPos point, double limit = 1.0);
/// The same for a body, whose feet may rest just on the floor of a compartment.
FluidSample sample_fluid_around(Solids solids, WorldPos feet, double height);

}  // namespace unmoor
