#pragma once

#include <span>

#include "voxel/grid.hpp"

namespace unmoor {

// A group is always one connected part, so blocks that touch nothing are tied to the nearest solid block of the rest.
// Both functions return the cells that they tied.

/// Ties each part to the nearest block of a bigger part. The grid must have a solid block.
std::vector<Cell> tie_parts(Grid& grid);
/// Ties blocks that were added or became solid. The grid must have been one part before.
std::vector<Cell> tie_added(Grid& grid, std::span<const Cell> added);

}  // namespace unmoor
