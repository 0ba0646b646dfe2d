#pragma once

#include "model/menu.hpp"
#include "world/site.hpp"

namespace unmoor {

// The items that a block holds.

/// Those of the block's own form. They hold for every way in that does not name a slot.
std::vector<SlotRange> filters_of_block(const Site& site);

/// Replaces them, and lets the block get to work on them.
void store_slots(Site& site, std::vector<ItemStack> slots);

/// Each fails, and changes nothing, unless it can move all.
Result<> add_to_block(Site& site, ItemId item, int amount, const ItemStack& like = {});
Result<> take_from_block(Site& site, ItemId item, int amount);

}  // namespace unmoor
