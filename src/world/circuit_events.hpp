#pragma once

#include <span>

#include "base/cell.hpp"

// What other systems tell circuits, beyond the edits that everyone hears of.
namespace unmoor {

/// A `BorderQuery` across the sides of this box of the world may have another answer once the change under way is done.
struct BorderChanged {
    CellBox box;
};

/// A piston has moved blocks into these cells, whose `CellsChanged` has gone out.
struct BlocksPushed {
    VolumeId volume{};
    std::span<const Cell> cells;
};

}  // namespace unmoor
