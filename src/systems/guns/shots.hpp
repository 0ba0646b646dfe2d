#pragma once

#include "systems/guns/ammunition.hpp"

// Rounds in flight. Each is swept along its whole way in each tick, against every volume as that moves, so none can
// pass through anything unnoticed. An entity shows it, and nothing is left of it once it has stopped.
namespace unmoor {

/// Lets one round of ammunition fly from a gun, as the doing of the site's agent. `velocity` is relative to the gun, in
/// the world's axes. Returns the momentum that it was given.
Result<Vec3> launch_round(Site& gun, ItemId round, WorldPos from, Vec3 velocity);

void install_shots(Registry& registry);

}  // namespace unmoor
