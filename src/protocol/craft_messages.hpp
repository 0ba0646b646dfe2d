#pragma once

#include "model/vehicle.hpp"

namespace unmoor::protocol {

// The messages about seats, vehicles and joints.

/// Sent every tick from a seat, in place of `Move`.
struct Steer {
    u32 placement = 0;
    Look look;
    DriverInput orders;
    bool gets_up = false;
    /// A bit for each number key that is held, the lowest for 1.
    u16 keys = 0;

    UNMOOR_FIELDS(placement, look, orders, gets_up, keys)
};

/// The moving parts of a group, sent when they change. They hold for the `Tick` that follows.
struct GearData {
    VolumeId id{};
    /// The direction in which the wheels roll, in the group's grid.
    Face ahead = Face::north;
    std::vector<GearView> gear;

    UNMOOR_FIELDS(id, ahead, gear)
};

/// The joints that have come into view or changed, and those that have gone.
struct Joints {
    std::vector<JointView> changed;
    std::vector<JointId> gone;

    UNMOOR_FIELDS(changed, gone)
};

}  // namespace unmoor::protocol
