#pragma once

#include <vector>

#include "base/pose.hpp"
#include "model/charted_area.hpp"
#include "voxel/chart.hpp"

namespace unmoor::protocol {

// The messages of the map and the far view. A client asks for just the charts that it draws. The server sketches each
// from the generator, lays the columns that it knows over that, and says when edits have outdated it.

/// Requests a chart. The server answers with `ChartData`.
struct AskChart {
    /// The most requests that may be unanswered at once.
    static constexpr size_t max_open = 24;

    ChartKey key;

    UNMOOR_FIELDS(key)
};

struct ChartData {
    ChartKey key;
    /// An encoded `Chart`.
    Bytes data;

    UNMOOR_FIELDS(key, data)
};

/// Lists the level 0 charts in which the land may have changed. It is sent to clients that have asked for charts.
struct LandChanged {
    std::vector<ChartKey> charts;

    UNMOOR_FIELDS(charts)
};

/// Adds to what the player's map shows under the rule `map_fog`.
struct Charted {
    std::vector<ChartedArea::Tile> tiles;

    UNMOOR_FIELDS(tiles)
};

/// Requests the groups for the map. The server answers with `Ships`, at most twice a second.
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
        /// The heading as `heading_of` gives it, and the size along the group's own x and z.
        float heading = 0.0F;
        float width = 0.0F;
        float length = 0.0F;

        UNMOOR_FIELDS(middle, heading, width, length)
    };
    std::vector<Ship> ships;

    UNMOOR_FIELDS(ships)
};

}  // namespace unmoor::protocol
