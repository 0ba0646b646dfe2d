#pragma once

#include <functional>
#include "voxel/world_volume.hpp"

namespace unmoor {

/// Lets still water, but not lava, close over the cells of a box that blocks have just left. Only hollows that would
/// hold it are filled. The box and the cells around it are loaded, and the caller reports the change.
void close_fluid(WorldVolume& terrain, const CellBox& box);

/// Empties the hollows of a box that are walled in on their own level and have a floor: `floored(cell)` says whether a
/// cell has. The caller reports the change.
void drain_enclosed(WorldVolume& terrain, const CellBox& box, const std::function<bool(Cell)>& floored);

}  // namespace unmoor
