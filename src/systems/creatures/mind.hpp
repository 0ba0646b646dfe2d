#pragma once

#include "motion/volume_solid.hpp"
#include "motion/walker.hpp"
#include "world/world.hpp"

namespace unmoor {

/// A component of a creature: what it means to do. It is not saved: one that is loaded thinks afresh.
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

/// Metres and ticks.
struct MindRules {
    /// A hunter gives up on a player who is this many times as far off as it sees.
    double give_up = 1.75;
    int strike_ticks = 20;
    /// One that shoots does so from this near, this often, and misses by up to this many radians.
    double shot_reach = 15.0;
    int shot_ticks = 40;
    double shot_spread = 0.04;
    /// The share of a full draw.
    double shot_power = 0.55;
    /// One that explodes lights its fuse this near, and lets it die down again from this far.
    double fuse_reach = 2.5;
    double fuse_escape = 6.0;
    /// An animal follows what it likes from this far, to this near.
    double lure = 9.0;
    double heel = 1.9;
    int fright_ticks = 100;
    int roam = 7;
    /// The share of its speed at which it strolls.
    double stroll = 0.45;
    /// Its paths take account of this many volumes at most.
    size_t volumes_heeded = 6;
};
constexpr MindRules mind_rules;

/// What a creature does in this tick: hunts, flees, follows or wanders.
WalkInput decide(World& world, Actor& creature, const Surroundings& around);
/// It was hurt, by the player of that name if there is one.
void startle(World& world, Actor& creature, const std::string& by);

}  // namespace unmoor
