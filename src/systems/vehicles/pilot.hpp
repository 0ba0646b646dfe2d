#pragma once

#include "systems/vehicles/handling.hpp"

namespace unmoor {

// The pilot's help: what it wants of a craft in one tick. It moves nothing; `fly` gets as near as the parts reach.

/// Vectors are in the world's axes.
struct FlightDemand {
    /// The newtons that all parts together are to give along `lift_axis`.
    double lift = 0.0;
    Vec3 lift_axis{0.0, 1.0, 0.0};
    /// The N·m that are to roll and pitch it.
    Vec3 torque{0.0};
    /// rad/s to the left. Without one it is left to turn as it will.
    std::optional<double> turn;
    /// It stands on something, and is to stay there.
    bool is_parked = false;
};

/// For a craft that its wings bear. `most_lift` is the newtons that they have at its airspeed.
FlightDemand pilot_plane(const Handling& handling, Vec3 wind, double most_lift, bool is_borne);
/// For a craft that balloons or engines bear. `is_borne` says that the ground, a deck or water does so now.
FlightDemand pilot_hovering(const Handling& handling, Steering& steering, bool is_borne);
/// With the help off: the keys ask for lift and torque, whatever comes of it.
FlightDemand raw_hovering(const Handling& handling, Steering& steering);

/// What a helm or a seat does by itself for an airship, so that one with no engine can be brought home: it sculls,
/// takes the way off and turns it slowly. These are the only forces in the air that come from no wing, balloon or
/// engine.
void nudge_airship(Handling& handling);
/// The most N·m by which that turns it.
double most_nudging_torque(const Handling& handling);

}  // namespace unmoor
