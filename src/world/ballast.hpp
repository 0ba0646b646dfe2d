#pragma once

#include "voxel/grid.hpp"
#include "world/records.hpp"

namespace unmoor {

// Ballast belongs to a group's lowest blocks, the bilge, and goes where they go.

/// Makes the bilge of the lowest layers that hold a third of the solid blocks.
void assign_ballast(const Grid& grid, Trim& trim);
/// Takes the share of the blocks of `piece` out of `trim`, and returns the piece's own trim. The ballast's mass and
/// centre, taken together, stay as they were.
Trim share_ballast(const Grid& piece, Trim& trim);
/// A solid block is added, and takes a share of the ballast that there is; or is removed, with its share.
void rebalance(Trim& trim, Cell cell, bool added);

}  // namespace unmoor
