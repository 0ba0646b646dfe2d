#pragma once

#include "sim/world.hpp"

namespace unmoor {

// Ropes and rope bridges: chains of small groups. Each returns how many it has made, and a refusal changes nothing.

constexpr int max_span = 128;

/// Each end is tied to the block that it touches. With none there, the first is pinned in the air and the last is free.
Result<int> hang_rope(World& world, WorldPos from, WorldPos to);
/// Between two places on the tops of blocks. It begins and ends where the ground does.
Result<int> build_bridge(World& world, WorldPos from, WorldPos to);

}  // namespace unmoor
