#pragma once

#include <vector>

#include "base/cell.hpp"

// Which sections a player gets, by their offset from the section that the player is in. Distances are in blocks.
namespace unmoor {

constexpr int min_view_distance = 32;
constexpr int max_view_distance = 512;
/// How far the land is shown from charts, when the far view is on.
constexpr int far_view_distance = 8192;

/// Whether a section is drawn.
bool is_in_view(Int3 offset, int distance);

/// Whether a section is sent: it is drawn, or touches one that is.
bool is_streamed(Int3 offset, int distance);

/// Every offset that is streamed, nearest first.
std::vector<Int3> streamed_offsets(int distance);

inline bool is_in_world(SectionPos pos) {
    return containing<Sections>(world_limits).contains(pos);
}

}  // namespace unmoor
