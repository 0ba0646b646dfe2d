#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Crops and trees grow, leaves decay, grass spreads, ice and snow melt, and copper ages.
void install_plants(Registry& registry);

}  // namespace unmoor
