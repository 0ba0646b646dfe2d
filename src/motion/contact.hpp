#pragma once

#include <span>

#include "motion/solid.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// What the blocks and fluid that a body touches do to it.
struct Contact {
    bool climbable = false;
    /// The fraction of its speed that the body keeps.
    double pace = 1.0;
    /// The friction of the block under the middle of the feet, if there is one.
    std::optional<double> friction;
    /// The velocity (m/s, in the world's axes) of the belt that the body stands on, if there is one, and how far (m)
    /// the body is from that belt's middle. Of several belts, the nearest counts.
    std::optional<Vec3> belt;
    double belt_distance = 0.0;
    /// The greatest damage that anything touched does, in health points, and whether anything touched is hot.
    int damage = 0;
    bool hot = false;
    /// True in a fluid that puts out fire.
    bool wet = false;
    /// True inside fire or lava, but not when merely touching something hot.
    bool consumes = false;
    /// True inside a hull, where the world's fluid does not reach.
    bool sheltered = false;

    void soak(const FluidType& fluid);
};

/// Collects what the blocks and fluid that `body` touches do to it. The box turns with each solid, as a walker's does.
Contact sense(Solids solids, const WorldBounds& body);
Contact sense(std::span<const NamedVolume> volumes, const WorldBounds& body);

}  // namespace unmoor
