#pragma once

#include "sim/world.hpp"

namespace unmoor {

// Small pieces that a blast, a collapse or an impact broke off.

/// Whether one more may be awake, besides that many which are about to be made.
bool has_room_for_debris(const World& world, i64 coming = 0);
/// Ends those that have slept for long enough, unless they hold items.
void crumble_debris(World& world);

/// Whether any block of it has an item in it.
bool holds_items(const Grid& grid);

}  // namespace unmoor
