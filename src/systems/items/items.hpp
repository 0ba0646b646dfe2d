#pragma once

#include "base/random.hpp"
#include "sim/world.hpp"

namespace unmoor {

// Items that lie about.

/// `wait` is the ticks before it can be picked up.
Entity& drop_item(World& world, const Footing& footing, ItemStack stack, Vec3 velocity, int wait);
/// Each hops off its own way. Empty stacks are left out.
void scatter_items(World& world, const Footing& footing, std::span<const ItemStack> stacks, Random& random);

/// False once it is gone.
bool tick_item(World& world, Entity& item);
/// Players pick up what is near, and stacks that lie together become one.
void gather_items(World& world);

}  // namespace unmoor
