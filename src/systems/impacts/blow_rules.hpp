#pragma once

#include "base/types.hpp"

namespace unmoor {

/// Speeds are in m/s, masses in kg, energies in J and lengths in m.
struct BlowRules {
    /// The energy of this closing speed does no damage, whatever the mass.
    double harmless_speed = 2.0;
    /// The same for a landing that is spread over enough blocks. A fall of one block ends at 4.4 m/s.
    double landing_speed = 5.0;
    /// The same for a group that a player holds, since the hand presses on with any force.
    double held_speed = 7.0;
    /// A single block of at most this mass breaks nothing by its own motion, and so survives its landing.
    double lone_mass = 2500.0;

    /// What breaks a block of strength 1 and of the standard mass, which is stone. Others go by their strength and the
    /// root of their mass, counted from `least_mass`.
    double toughness = 300e3;
    double standard_mass = 2400.0;
    double least_mass = 300.0;
    /// Natural ground is held on all sides. It shares a blow as a block of at least `ground_hardness` would, so that
    /// masonry breaks on a lawn, and takes `ground_toughness` times that much to dig.
    double ground_hardness = 600e3;
    double ground_toughness = 8.0;
    /// Ground that is weaker than this, such as sand and soil, cushions a blow from any side as if it were a landing.
    double soft_strength = 0.5;

    /// Blocks spring back unharmed from this share of the energy that would break them.
    double elastic_share = 0.25;
    /// Squarely loaded, blocks and their rubble bear this many times that energy.
    double bearing = 8.0;
    /// Rubble that cannot get out of the way pushes back with this many times the weight on it. At under 1, a tower
    /// would grind itself to nothing under its own weight.
    double grinding = 2.0;
    /// Between surfaces that are breaking.
    double friction = 0.5;
    /// Blocks that meet within this much travel of each other are one layer.
    double layer_depth = 0.3;
    /// Less wear than this is not kept.
    double least_wear = 0.05;
    /// A group that a blow has broken is judged as if it weighed once more for each so much speed.
    double shock_speed = 2.0;

    /// For the whole world in one tick: the blocks whose way is searched, and those that break.
    i64 most_probes = 16'384;
    i64 most_broken = 400;
};
constexpr BlowRules blow_rules;

}  // namespace unmoor
