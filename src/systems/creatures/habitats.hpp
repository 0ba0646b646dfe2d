#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Once a second: tries to spawn, around the players, each kind that has `SpawnPlaces`. It makes at most `room`.
void spawn_in_habitats(World& world, std::span<const WorldPos> players, i64 room);

}  // namespace unmoor
