#pragma once

#include <span>

#include "voxel/grid.hpp"

namespace unmoor {

// A group is always one part. Blocks that touch nothing are tied to the nearest solid block of the rest.
// Each returns the cells that it tied.

/// Ties each part to the nearest block of a bigger one. The grid has a solid block.
std::vector<Cell> tie_parts(Grid& grid);
/// For a grid that was one part before these blocks were added or became solid.
std::vector<Cell> tie_added(Grid& grid, std::span<const Cell> added);

}  // namespace unmoor
