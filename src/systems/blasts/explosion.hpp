#pragma once

#include "systems/blasts/blast.hpp"
#include "world/world.hpp"

namespace unmoor {

/// Speeds in m/s. A blast's strength falls from 1 at its centre to 0 at twice its radius.
struct BlastRules {
    /// At full strength, for a block of a group, for the living, and for debris.
    double block_speed = 6.0;
    double body_speed = 20.0;
    double debris_speed = 16.0;
    /// Of the blocks that it breaks, and of those that a fiery one does not.
    double debris_share = 1.0 / 8.0;
    double lit_share = 1.0 / 3.0;
    /// Less wear than this is not kept.
    double least_wear = 0.02;
    /// Further TNT waits a tick.
    size_t per_tick = 8;
};
constexpr BlastRules blast_rules;

/// Health points, for a strength from 0 to 1.
inline double blast_damage(double radius, double strength) {
    return 7.0 * radius * (strength * strength + strength) + 1.0;
}

/// A refusal changes nothing.
Result<> explode(World& world, const Blast& blast);
void install_blasts(Registry& registry);

}  // namespace unmoor
