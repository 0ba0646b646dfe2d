#pragma once

#include "base/types.hpp"
#include "systems/hulls/hull.hpp"
#include "voxel/grid.hpp"

namespace unmoor {

/// A grid that encloses more cells than this has no compartments, and floats by its blocks alone.
constexpr i64 max_enclosed_cells = 32'000'000;

/// Finds a grid's compartments. It depends on the blocks alone, and any thread may call it.
Hull survey_hull(const Grid& grid);

}  // namespace unmoor
