#pragma once

namespace unmoor {

/// The explosion of a block or a creature.
struct Charge {
    static constexpr double max_radius = 64.0;

    double radius = 4.0;
    /// The length of the fuse, in ticks.
    int fuse = 80;
    bool fiery = false;
};

}  // namespace unmoor
