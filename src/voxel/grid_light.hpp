#pragma once

#include "voxel/grid.hpp"

namespace unmoor {

/// Fills `out.lights`. A cell sees the sky if a straight line along any axis leads from it out of the grid.
void light_grid(const Grid& grid, CellBlock& out);

}  // namespace unmoor
