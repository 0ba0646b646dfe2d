#pragma once

#include <array>
#include <span>

#include "base/cell.hpp"

namespace unmoor {

struct BlockBox;

/// Whether a block keeps fluid out of a hull.
enum class Seal : u8 {
    none,
    always,
    /// `shut` and `open` are the two states of a door or a trapdoor.
    shut,
    open,
};

/// Where fluid can enter and leave a block's cell: for each `Face`, the open squares of an 8 x 8 grid. On a side, each
/// byte is a row, from the bottom up.
using Passage = std::array<u64, 6>;

/// Returns the passage that the boxes leave. A cell that they cut in two, as a pane does, is shut on all sides.
Passage passage_around(std::span<const BlockBox> boxes);

}  // namespace unmoor
