#pragma once

#include "world/registry.hpp"

namespace unmoor {

namespace rule {
constexpr Rule impact_damage{"impact_damage", 1};
}  // namespace rule

/// Collisions break the blocks that meet, and hurt those who ride in them.
void install_impacts(Registry& registry);

}  // namespace unmoor
