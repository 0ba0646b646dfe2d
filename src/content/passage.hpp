#pragma once

#include <array>
#include <span>

#include "base/cell.hpp"

namespace unmoor {

struct BlockBox;

/// What a block does in the skin of a hull.
enum class Seal : u8 {
    none,
    always,
    /// A door or a trapdoor.
    shut,
    open,
};

/// Where fluid can enter and leave a block's cell: for each `Face`, the open squares of an 8 x 8 grid. On a side, each
/// byte is a row, from the bottom up.
using Passage = std::array<u64, 6>;

/// A cell that the boxes cut in two, as a pane does, is shut on all sides.
Passage passage_around(std::span<const BlockBox> boxes);

}  // namespace unmoor
