#include "model/dig.hpp"

#include <cmath>

namespace unmoor {

namespace {

/// How many times faster than a hand, by `Tier`. Shears have no tier.
constexpr std::array<i64, 6> tier_speeds{5, 2, 4, 6, 8, 12};

bool is_right_tool(const Digging& digging, const ItemType& held) {
    const Tier strength = held.tier == Tier::gold ? Tier::wood : held.tier;
    return digging.tool != Tool::none && held.tool == digging.tool && strength >= digging.min;
}

}  // namespace

std::optional<int> dig_ticks(const BlockType& block, const ItemType& held) {
    const Digging& digging = block.digging;
    if (digging.hardness < 0.0F) return std::nullopt;
    // In whole numbers: a hardness such as 0.6 is not exact in binary, and must not cost an extra tick.
    i64 milliseconds = std::llround(digging.hardness * 1500.0);
    i64 divisor = 1000 / ticks_per_second;
    if (is_right_tool(digging, held)) {
        divisor *= tier_speeds[raw(std::min(held.tier, digging.best))];
    } else if (held.tool == Tool::sword || digging.min != Tier::none) {
        milliseconds *= held.tool == Tool::sword ? 2 : 10;
        divisor *= 3;
    }
    return static_cast<int>((milliseconds + divisor - 1) / divisor);
}

bool can_harvest(const BlockType& block, const ItemType& held) {
    return block.digging.min == Tier::none || is_right_tool(block.digging, held);
}

}  // namespace unmoor
