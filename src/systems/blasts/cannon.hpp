#pragma once

#include "world/site.hpp"

namespace unmoor {

constexpr int cannon_slots = 5;

/// m/s and radians.
struct CannonRules {
    double speed = 45.0;
    /// Of the barrel.
    double elevation = 0.14;
    /// The share of the shot's momentum that the carriage passes on to its group.
    double recoil = 0.25;
};
constexpr CannonRules cannon_rules;

/// Fires a block of shot from its slots as a group, with one of its powder. False if it lacks either, or if the muzzle
/// is under water or blocked.
bool fire_cannon(Site cannon);

}  // namespace unmoor
