#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// All hoppers, and the belts that empty a container, move one item at the same moment, this many ticks apart.
constexpr u64 hopper_beat = 8;

void install_hoppers(Registry& registry);

}  // namespace unmoor
