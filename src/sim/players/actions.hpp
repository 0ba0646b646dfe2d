#pragma once

#include "model/placement.hpp"
#include "sim/world.hpp"

// What players do to blocks, in the world and on groups alike. Whether they may is for the server to check first.
// Each fails with a reason and changes nothing if it cannot be done.
namespace unmoor {

/// Outside creative mode, the player gets the block if a hand can harvest it.
Result<> break_block(World& world, Player& player, VolumeId volume, Cell cell);

/// A right click: uses the block if it has a use and the player is not sneaking, and otherwise places the held block,
/// which outside creative mode is used up.
Result<> use_block(World& world, Player& player, VolumeId volume, const Click& click, bool sneaking);

/// Puts an item in the hand: one that the player has, or in creative mode any.
void pick_item(World& world, Player& player, ItemId item);

}  // namespace unmoor
