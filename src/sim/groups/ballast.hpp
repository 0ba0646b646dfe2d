#pragma once

#include "sim/records.hpp"
#include "voxel/grid.hpp"

namespace unmoor {

/// Ballast belongs to a group's lowest blocks. This takes the share of those that are in `piece` out of `trim`, and
/// returns the piece's own trim. The ballast's mass and centre, taken together, stay as they were.
Trim share_ballast(const Grid& whole, const Grid& piece, Trim& trim);

}  // namespace unmoor
