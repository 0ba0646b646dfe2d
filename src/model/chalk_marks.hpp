#pragma once

#include "model/wire_marks.hpp"

namespace unmoor {

/// A component of a player who is choosing what assembles: the chalk near them, which their client draws.
struct ChalkMarks {
    static constexpr std::string_view component_name = "chalk_marks";
    static constexpr bool is_shown = true;
    static constexpr size_t most_boxes = 32;
    static constexpr size_t most_blocks = 512;

    /// Of the world.
    std::vector<CellBox> boxes;
    std::vector<MarkedBlock> blocks;

    UNMOOR_TAGGED(1, boxes, 2, blocks)
};

}  // namespace unmoor
