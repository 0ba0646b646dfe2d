#pragma once

#include "systems/hulls/hydrostatics.hpp"
#include "systems/hulls/trim.hpp"

namespace unmoor {

/// A component of a group that has ballast tanks.
struct Dive {
    static constexpr std::string_view component_name = "dive";

    /// There is water in its tanks, or it has not yet come up since there was.
    bool is_under_way = false;
    /// The height that its centre of mass is held at.
    std::optional<double> height;
    /// m/s upward, a tick ago.
    double climb = 0.0;

    UNMOOR_TAGGED(1, is_under_way, 2, height, 3, climb)
};

/// The waterline from which a vessel's tanks can take it under. None if it has too few, if water would get in there, or
/// if its helm would be left in the sea. `plan` has its deck, and the waterline that it would have as a ship.
std::optional<double> submarine_waterline(const Vessel& vessel, const TrimRules& rules, const TrimPlan& plan);

}  // namespace unmoor
