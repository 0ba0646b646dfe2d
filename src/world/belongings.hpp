#pragma once

#include "world/world.hpp"

namespace unmoor {

// What happens to the items that a player has. In creative mode nothing is used up or worn.

/// Uses up one of the held item, and gives one `remainder` for it.
void use_up_held(World& world, Actor& player, ItemId remainder = ItemId::none);
void wear_held(World& world, Actor& player, int uses);
/// Flint and steel wears, and a fire charge is used up.
void use_lighter(World& world, Actor& player);
/// Tosses items the way the player looks.
void throw_items(World& world, const Actor& player, std::span<const ItemStack> stacks);
/// One of the held item, or all.
void throw_held(World& world, Actor& player, bool all);
/// Puts an item in the hand: one that the player has, or in creative mode any.
void pick_item(World& world, Actor& player, ItemId item);

/// The bucket that holds a fluid.
std::optional<ItemId> bucket_of(const Content& content, FluidId fluid);

}  // namespace unmoor
