#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Speeds in m/s, masses in kg.
struct BatteringRules {
    double least_speed = 7.0;
    /// So much faster wears through a block of strength 1, with the standard mass behind it.
    double breaking_speed = 6.0;
    /// A single block must weigh more than this to do any damage.
    double standard_mass = 2500.0;
    double least_share = 0.5;
    double most_share = 4.0;
    /// For each side, in one tick.
    size_t most_broken = 4;
    /// Of its speed, what something keeps that goes clean through.
    double follow_through = 0.75;
    /// A group that a blow has broken is judged as if it weighed once more for each so much speed.
    double shock_speed = 2.0;
};
constexpr BatteringRules battering_rules;

/// Wears and breaks the blocks on both sides of the hard impacts of the latest step.
void batter_blocks(World& world);

}  // namespace unmoor
