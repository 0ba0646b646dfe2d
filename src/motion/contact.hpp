#pragma once

#include <span>

#include "motion/solid.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// What the blocks and fluid that a body touches do to it.
struct Contact {
    bool climbable = false;
    /// The share of its speed that it keeps.
    double pace = 1.0;
    /// Of the block under the middle of its feet, if there is one.
    std::optional<double> friction;
    /// The worst that they do, in health points, and whether any is hot.
    int damage = 0;
    bool hot = false;
    /// It is in a fluid that puts out fire.
    bool wet = false;
    /// It is in fire or lava, and not merely against something hot.
    bool consumes = false;
    /// It is inside a hull, where the world's fluid does not reach.
    bool sheltered = false;

    void soak(const FluidType& fluid);
};

/// The body's box turns with each solid, as a walker's does.
Contact sense(Solids solids, const WorldBounds& body);
Contact sense(std::span<const NamedVolume> volumes, const WorldBounds& body);

}  // namespace unmoor
