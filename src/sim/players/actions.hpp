#pragma once

#include "model/placement.hpp"
#include "sim/world.hpp"

// What players do to blocks, in the world and on groups alike. Whether they may is for the server to check first.
// Each fails with a reason and changes nothing if it cannot be done.
namespace unmoor {

/// Outside creative mode, the player gets the block if a hand can harvest it.
Result<> break_block(World& world, Player& player, VolumeId volume, Cell cell);

/// Places the held block. Outside creative mode it is used up.
Result<> place_block(World& world, Player& player, VolumeId volume, const Click& click);

/// Puts an item in the hand: one that the player has, or in creative mode any.
void pick_item(World& world, Player& player, ItemId item);

}  // namespace unmoor
