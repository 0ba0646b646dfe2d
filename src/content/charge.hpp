#pragma once

namespace unmoor {

/// What a block or a creature that explodes does.
struct Charge {
    static constexpr double max_radius = 64.0;

    double radius = 4.0;
    /// Ticks.
    int fuse = 80;
    bool fiery = false;
};

}  // namespace unmoor
