#include "model/dig.hpp"

namespace unmoor {

std::optional<int> dig_ticks(const BlockType& block) {
    if (block.digging.hardness < 0.0F) return std::nullopt;
    // Whole milliseconds first: a hardness such as 0.6 is not exact in binary, and must not cost an extra tick.
    const i64 milliseconds = std::llround(block.digging.hardness * (block.digging.min != Tier::none ? 5000.0 : 1500.0));
    constexpr i64 tick_milliseconds = 1000 / ticks_per_second;
    return static_cast<int>((milliseconds + tick_milliseconds - 1) / tick_milliseconds);
}

}  // namespace unmoor
