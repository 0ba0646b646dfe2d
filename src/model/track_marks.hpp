#pragma once

#include <optional>
#include "base/pose.hpp"
#include "base/tagged.hpp"

namespace unmoor {

/// A component of a player who has made the first click with the track tool: what their client draws.
struct TrackMarks {
    static constexpr std::string_view component_name = "track_marks";
    static constexpr bool is_shown = true;

    VolumeId volume{};
    /// The middle line of what a second click would lay, in that volume's grid.
    std::vector<Vec3> line;
    bool is_refused = false;
    /// The cell of the first click, and the one that is the reason for a refusal.
    std::vector<Cell> cells;

    UNMOOR_TAGGED(1, volume, 2, line, 3, is_refused, 4, cells)
};

}  // namespace unmoor
