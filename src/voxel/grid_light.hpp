#pragma once

#include "voxel/grid.hpp"

namespace unmoor {

/// Fills `out.lights` with a grid's light. A cell sees the sky if a straight line along any axis leads from it out of
/// the grid; the caller caps that by the world's sky light.
///
/// A group's light is a function of its blocks, and is computed for the box that is asked for. Storing none keeps it
/// out of messages and saves, at the price of relighting a whole tile whenever one is meshed.
void light_grid(const Grid& grid, CellBlock& out);

}  // namespace unmoor
