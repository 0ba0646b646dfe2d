#pragma once

#include "sim/blocks/site.hpp"

namespace unmoor {

/// Makes a bed the player's place to come back to, and in the dark lets them sleep in it.
bool lie_down(Site& site, Player& player);
/// Moves the clock on. Once everyone has slept for a moment, it is morning.
void pass_time(World& world);
/// On or beside the player's bed, if that is still there and has room.
Result<std::optional<Footing>> bedside(World& world, const Player& player);

}  // namespace unmoor
