#pragma once

#include "world/world.hpp"

namespace unmoor {

/// The key of the loot at a cell of a world.
u64 loot_key(const World& world, Cell cell);

/// Fails if there is no such table.
Result<std::vector<ItemStack>> roll_loot(World& world, std::string_view table, u64 key);

/// Scatters a table's items over the empty slots of a block. What finds no room is left out. It fails, and changes
/// nothing, if there is no such table or the block holds no items.
Result<> add_loot(World& world, std::vector<ItemStack>& slots, const BlockType& type, std::string_view table, u64 key);

}  // namespace unmoor
