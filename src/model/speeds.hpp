#pragma once

#include "base/tagged.hpp"

namespace unmoor {

/// A component of a player: how they move, as multiples of the usual.
struct Speeds {
    static constexpr std::string_view component_name = "speeds";
    static constexpr double max_walk = 8.0;
    static constexpr double max_jump = 4.0;
    static constexpr double min_gravity = 0.05;
    static constexpr double max_gravity = 4.0;

    /// On foot and in fluid.
    double walk = 1.0;
    /// The speed at which a jump leaves the ground.
    double jump = 1.0;
    double gravity = 1.0;

    bool is_plausible() const {
        return walk >= 0.0 && walk <= max_walk && jump >= 0.0 && jump <= max_jump && gravity >= min_gravity &&
               gravity <= max_gravity;
    }

    bool operator==(const Speeds&) const = default;
    UNMOOR_FIELDS(walk, jump, gravity)
    UNMOOR_TAGGED(1, walk, 2, jump, 3, gravity)
};

}  // namespace unmoor
