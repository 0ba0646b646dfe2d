#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Turns cannonballs, felled trees and broken-off pieces that have long lain untouched into blocks of the world, the
/// way that they lie. A block that finds no room, or would be in another player's claim, drops as an item.
void return_strays(World& world);

}  // namespace unmoor
