#pragma once

#include "voxel/volume.hpp"

namespace unmoor {

/// The collision boxes of a box of cells, with those that continue each other merged into one.
std::vector<GridBounds> merged_boxes(const Volume& volume, const CellBox& box);
/// The same for cells that have been copied already.
std::vector<GridBounds> merged_boxes(const Content& content, const CellBlock& cells);

}  // namespace unmoor
