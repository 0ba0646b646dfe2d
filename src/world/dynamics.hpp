#pragma once

#include "sim/world.hpp"

namespace unmoor {

/// When a group comes to rest. Speeds in m/s and rad/s.
struct SleepRules {
    u64 min_age = 40;
    u32 calm_ticks = 30;
    double speed = 0.12;
    double spin = 0.06;
    /// Fluid damps so much that a hull creeps to its level more slowly than the above. It must get there first.
    double speed_afloat = 0.005;
    double spin_afloat = 0.001;
    /// One that keeps within these metres and radians for so many ticks counts as calm, however it shakes.
    double stay_distance = 0.25;
    double stay_angle = 0.2;
    u32 stay_ticks = 80;
    /// That ends when it goes this many times as fast as it did in those ticks.
    double stay_blow = 1.5;
};

/// Asks for the terrain that the awake groups are about to need.
void request_group_terrain(World& world);

/// Floats and moves the awake groups by one tick, and lists them in `world.moved`.
void move_groups(World& world);

}  // namespace unmoor
