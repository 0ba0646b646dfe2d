#pragma once

#include "motion/solid.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// The fluid at a point.
struct FluidSample {
    /// Null if it is dry there.
    const FluidType* fluid = nullptr;
    FluidMovement movement;
    /// Metres below the surface, capped at the limit that was asked for.
    double depth = 0.0;
    /// m/s.
    Vec3 current{0.0};
    /// The group whose hull the point is in, or the world.
    VolumeId holder{};
};

/// Samples the fluid of one volume, placed at `pose`. For a group it returns nothing outside the hull, or where the
/// compartment is awash.
std::optional<FluidSample> sample_fluid_in(const NamedVolume& named, const Pose& pose, WorldPos point, double limit);

/// Samples the fluid at a point. A hull keeps the world's fluid out. The world must come first in the list.
FluidSample sample_fluid_at(Solids solids, WorldPos point, double limit = 1.0);
FluidSample sample_fluid_at(std::span<const NamedVolume> volumes, WorldPos point, double limit = 1.0);
/// Samples the fluid at a body's feet, which may rest exactly on the floor of a compartment.
FluidSample sample_fluid_around(Solids solids, WorldPos feet, double height);

}  // namespace unmoor
