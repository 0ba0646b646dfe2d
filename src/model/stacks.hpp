#pragma once

#include <span>

#include "content/content.hpp"

namespace unmoor {

// Moving items between stacks. Nothing here makes or loses one.

/// Takes up to `amount` off a stack.
ItemStack take(ItemStack& from, int amount);
/// How many of `from` would fit on `to`.
int room_on(const Content& content, const ItemStack& to, const ItemStack& from);
/// Moves as many as fit, and at most `limit`.
void pour(const Content& content, ItemStack& from, ItemStack& to, int limit = 255);
/// Tops up the stacks of the item, then fills empty slots. What does not fit stays in `from`.
void pour(const Content& content, ItemStack& from, std::span<ItemStack> to);

int count_in(std::span<const ItemStack> slots, ItemId item);
/// Takes up to `amount`, from the last slots first. Returns how many it took.
int take_from(std::span<ItemStack> slots, ItemId item, int amount);

/// Adds wear to an item that wears out. The last use destroys it.
void wear_down(const Content& content, ItemStack& stack, int uses);

}  // namespace unmoor
