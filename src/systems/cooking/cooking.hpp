#pragma once

#include "voxel/block_data.hpp"
#include "world/registry.hpp"

namespace unmoor {

/// What a furnace's timers are, in ticks.
struct FurnaceTimers {
    i32 fuel_left = 0;
    i32 fuel_total = 0;
    i32 cooked = 0;

    static FurnaceTimers of(const BlockData& data) {
        return data.timers.size() < 3 ? FurnaceTimers() : FurnaceTimers{data.timers[0], data.timers[1], data.timers[2]};
    }
};

/// Furnaces, campfires and cauldrons.
void install_cooking(Registry& registry);

}  // namespace unmoor
