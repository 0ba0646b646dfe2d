#pragma once

#include "world/world.hpp"

// Turning stacks into entities that lie about.
namespace unmoor {

/// `wait` is the ticks before it can be picked up.
Actor& drop_item(World& world, const Footing& footing, ItemStack stack, Vec3 velocity, int wait);

/// Each hops off its own way. Empty stacks are left out.
void scatter_items(World& world, const Footing& footing, std::span<const ItemStack> stacks, Random& random);

}  // namespace unmoor
