#pragma once

#include <string>
#include <vector>

#include "sim/records.hpp"

namespace unmoor {

/// What a creature means to do. It is not saved: one that is loaded thinks afresh.
struct Mind {
    /// The next place is last. They are in the grid of `frame`.
    std::vector<GridPos> path;
    VolumeId frame{};
    /// The player that it hunts or follows.
    std::string focus;
    /// What it runs from.
    WorldPos threat;
    /// Ticks: until it thinks again, until it may strike again, and of fright left.
    int think_in = 0;
    int strike_in = 0;
    int fright = 0;
    /// For how many ticks its fuse has burnt.
    int fuse = 0;
};

/// A creature, a dropped item, lit TNT or a projectile.
struct Entity {
    EntityRecord record;
    bool grounded = false;
    bool blocked = false;
    bool swimming = false;
    Mind mind;
    /// Counts the changes to what can be seen of it.
    u32 revision = 1;
};

}  // namespace unmoor
