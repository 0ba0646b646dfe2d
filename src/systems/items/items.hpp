#pragma once

#include "world/registry.hpp"
#include "world/rules.hpp"

namespace unmoor {

namespace rule {
constexpr Rule item_lifetime{"item_lifetime", 6000, 1'000'000'000};
}  // namespace rule

/// Has a player or a creature pick up the items and the lodged projectiles that are near, as far as there is room.
void gather_items_near(World& world, Actor& actor);

/// Dropped items fall, float, merge and expire, and players pick them up.
void install_items(Registry& registry);

}  // namespace unmoor
