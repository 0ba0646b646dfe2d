#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

// Seats and helms on groups.

/// Whether the block took the right click, which it does only on a group.
bool take_seat(Site& site, Actor& player);
/// Puts them beside the seat, where there is a floor and room; else on top of it.
void leave_seat(World& world, Actor& player);
/// Whether they are seated. One whose seat has gone or has been taken stands up.
bool review_seat(World& world, Actor& player);

/// What a seated actor asks of the vehicle, each from -1 to 1. It counts if the seat is the driver's, and lapses after
/// a second.
void steer(World& world, Actor& actor, DriverInput orders);

/// Anyone may take one of those, whoever has claimed it.
bool is_passenger_seat(const World& world, VolumeId volume, Cell cell);
/// Only the driver of a claimed group needs leave to stay, whatever land it passes over.
bool may_stay_seated(const World& world, const Actor& player);

}  // namespace unmoor
