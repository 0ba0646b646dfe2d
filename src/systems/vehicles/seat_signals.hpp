#pragma once

#include "systems/devices/device.hpp"

// A seat or a helm gives what its occupant does as signals.
namespace unmoor {

/// A component of a seated actor.
struct SeatKeys {
    /// A bit for each number key that is held, the lowest for 1.
    u16 held = 0;
};

/// The outputs of a seat and of a helm.
std::vector<Port> seat_outputs();
/// Sets them. While someone is there, it asks for an update in each tick.
void report_seat(Device& seat);
/// A bit for each number key that has a wire at the actor's seat.
u16 wired_seat_keys(const World& world, const Actor& actor);

}  // namespace unmoor
