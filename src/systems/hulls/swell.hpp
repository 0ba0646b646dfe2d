#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Two trains of waves that cross, as one group feels them.
struct Swell {
    struct Motion {
        /// Of the surface, in metres.
        double rise = 0.0;
        Vec3 velocity{0.0};
    };

    /// Metres, of both together.
    double amplitude = 0.0;
    double seconds = 0.0;

    Motion at(WorldPos place) const;
};

/// Its amplitude is 0 unless the group's kind sways, it lies at the surface, and a player is in the kind's range.
Swell swell_for(const World& world, const Group& group);

/// Wakes the sleeping groups near players that a swell or a current would move.
void wake_floating_groups(World& world);

}  // namespace unmoor
