#pragma once

#include "world/world.hpp"

// A driver's hands are on the controls, so they neither dig nor build. They can still use what they look at.
namespace unmoor {

/// An event: an actor who is seated or mans a gun has pressed the left button.
struct TriggerPulled {
    Actor& actor;
};

/// Has one who drives use the block that they look at, if there is one in reach that takes a right click. Seats and
/// helms do not.
void use_from_seat(World& world, Actor& driver);
/// Whether a click of theirs has gone to such a block in this tick.
bool has_used_from_seat(const World& world, const Actor& driver);

/// Shows each player who drives which block that is.
void install_seat_reach(Registry& registry);

}  // namespace unmoor
