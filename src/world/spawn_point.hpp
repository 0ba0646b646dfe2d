#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Where an operator has put the spawn, or else where the generator has it.
Cell spawn_cell(const World& world);

/// Where a player arrives: at the spawn, or if that has been dug up, flooded or walled in, on safe ground near it.
Result<Footing> spawn_footing(World& world);

}  // namespace unmoor
