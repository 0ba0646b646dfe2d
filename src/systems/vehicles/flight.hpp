#pragma once

#include "systems/vehicles/handling.hpp"

namespace unmoor {

/// A component of a group that has wings, balloons or engines that lift.
struct FlightState {
    static constexpr std::string_view component_name = "flight";

    /// The m/s upward that its parts and gravity alone would have led to. If it has more, something bears it.
    std::optional<double> expected_climb;

    UNMOOR_TAGGED(1, expected_climb)
};

/// One tick of all that acts in the air: wings, rudders, balloons, air propellers and thrusters.
void fly(World& world, Handling& handling, Steering& steering, Craft& craft);

}  // namespace unmoor
