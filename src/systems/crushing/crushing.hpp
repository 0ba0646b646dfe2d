#pragma once

#include "sim/world.hpp"

namespace unmoor {

/// Hurts the players and creatures that a group has come down on in this tick. It runs before they are pushed out.
void crush_entities(World& world);

}  // namespace unmoor
