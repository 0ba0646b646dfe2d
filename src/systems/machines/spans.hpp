#pragma once

#include "world/world.hpp"

namespace unmoor {

// Ropes and rope bridges: chains of small groups. Each returns how many it has made, and a refusal changes nothing.

constexpr std::string_view rope_kind = "rope";
constexpr std::string_view bridge_kind = "bridge";
constexpr int max_span = 128;

void add_span_kinds(Registry& registry);

/// Each end is tied to the block that it touches. With none there, the first is pinned in the air and the last is free.
Result<int> hang_rope(World& world, WorldPos from, WorldPos to, const Agent& by = {});
/// Between two places on the tops of blocks. It begins and ends where the ground does.
Result<int> build_bridge(World& world, WorldPos from, WorldPos to, const Agent& by = {});

}  // namespace unmoor
