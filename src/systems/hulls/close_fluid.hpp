#pragma once

#include "voxel/grid.hpp"
#include "voxel/world_volume.hpp"
#include "world/cell_boxes.hpp"

namespace unmoor {

/// Lets still water, but not lava, close over the cells that a grid's blocks have just left, and over the hollows
/// between them. `origin` is where the grid lay. Only hollows that would hold the water are filled: their floor is not
/// open to the air, and they do not reach beyond the grid's bounds.
void close_fluid(WorldVolume& terrain, const Grid& grid, Int3 origin, ChangedCells& changed);

}  // namespace unmoor
