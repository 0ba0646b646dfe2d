#pragma once

#include "world/world.hpp"

namespace unmoor {

/// When a group that is within its `RestLimits` falls asleep. Ages are in ticks.
struct SleepRules {
    u64 min_age = 40;
    u32 calm_ticks = 30;
    /// One that keeps within these metres and radians for so many ticks counts as calm, however it shakes.
    double stay_distance = 0.25;
    double stay_angle = 0.2;
    u32 stay_ticks = 80;
    /// That ends when it goes this many times as fast as it did in those ticks.
    double stay_blow = 1.5;
};

/// Asks for the terrain that the awake groups are about to need.
void request_group_terrain(World& world);

/// Gathers the forces on the awake groups, moves them by one tick, and lists them in `world.moved`.
void move_groups(World& world);

}  // namespace unmoor
