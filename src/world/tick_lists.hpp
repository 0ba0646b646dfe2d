#pragma once

#include <map>
#include <set>

#include "voxel/brick.hpp"

namespace unmoor {

/// The blocks that have something to do. All of it can be derived from the cells, and none is saved.
struct TickLists {
    struct ScheduledTick {
        u64 due = 0;
        VolumeId volume{};
        Cell cell;

        auto operator<=>(const ScheduledTick&) const = default;
    };

    /// One is void unless its block's data still has that `due`.
    std::set<ScheduledTick> scheduled;
    /// Random ticks go only to blocks that one could change, so land at rest costs nothing. Generated land has none
    /// until an edit near it has it searched.
    std::map<std::pair<VolumeId, BrickPos>, BrickMask> restless;
    /// The cells that are still to be searched for such blocks.
    std::map<std::pair<VolumeId, SectionPos>, CellBox> unsearched;
};

}  // namespace unmoor
