#pragma once

#include <vector>

#include "base/pose.hpp"
#include "voxel/chart.hpp"

namespace unmoor::protocol {

// The map and the far view. A client asks for just the charts that it draws.

/// It is answered by `ChartData`.
struct AskChart {
    /// No more may be unanswered.
    static constexpr size_t max_open = 24;

    ChartKey key;

    UNMOOR_FIELDS(key)
};

struct ChartData {
    ChartKey key;
    /// A `Chart`.
    Bytes data;

    UNMOOR_FIELDS(key, data)
};

/// For a client that has asked for charts: the land may look different in these, which are of level 0.
struct LandChanged {
    std::vector<ChartKey> charts;

    UNMOOR_FIELDS(charts)
};

/// It is answered by `Ships`, at most twice a second.
struct AskShips {
    /// Those that are nearest to this place come first.
    WorldPos around;

    UNMOOR_FIELDS(around)
};

/// The groups for the map: all that can be driven, and the nearest others that are large enough and are not trees.
struct Ships {
    static constexpr size_t max_count = 8192;
    static constexpr size_t max_others = 256;
    static constexpr int least_blocks = 16;

    struct Ship {
        WorldPos middle;
        /// As `heading_of`, and its size along its own x and z.
        float heading = 0.0F;
        float width = 0.0F;
        float length = 0.0F;

        UNMOOR_FIELDS(middle, heading, width, length)
    };
    std::vector<Ship> ships;

    UNMOOR_FIELDS(ships)
};

}  // namespace unmoor::protocol
