#pragma once

#include "model/view.hpp"

// The caves and the underworld are most of a column's memory, and hardly show from afar. So a long view ends sooner for
// the sections that lie under every sea bed.
namespace unmoor {

/// The sections under this one, which begins at y = -64, are deep.
constexpr int lowest_shallow_section = -2;

/// How far (blocks) the sections at one height are drawn in a view of `distance`, for a viewer in a section at another.
/// Deep ones end at 192 blocks, which grows by steps to 256 as the viewer goes down among them. The lowest shallow ones
/// hold only caves and the deepest sea bed, and end at 288 for a viewer who is above them.
constexpr int drawn_distance(int viewer_y, int section_y, int distance) {
    if (section_y == lowest_shallow_section && viewer_y > section_y) return std::min(distance, 288);
    const int deep_distance = 192 + Sections::side * std::clamp(lowest_shallow_section - viewer_y, 0, 2);
    return section_y < lowest_shallow_section ? std::min(distance, deep_distance) : distance;
}

/// Whether a section is sent to a viewer in `center`. It is kept until it is `margin` blocks further off.
inline bool is_streamed_to(SectionPos center, SectionPos pos, int distance, int margin = 0) {
    // Meshing a section needs the one under it.
    return is_in_world(pos) && is_streamed(pos - center, drawn_distance(center.y, pos.y + 1, distance) + margin);
}

}  // namespace unmoor
