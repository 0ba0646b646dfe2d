#pragma once

#include "world/world.hpp"

namespace unmoor {

namespace rule {
constexpr Rule mob_spawning{"mob_spawning", 1};
constexpr Rule max_creatures{"max_creatures", 600, 100'000};
}  // namespace rule

/// Keeps the land around players stocked: animals on lit ground, and hunters in the dark. Those that no player is
/// near go again, unless they are kept.
void spawn_creatures(World& world);

}  // namespace unmoor
