#pragma once

#include "voxel/world_volume.hpp"

namespace unmoor {

/// Lets still water, but not lava, close over the cells of a box that blocks have just left. Only hollows that would
/// hold it are filled. The box and the cells around it are loaded, and the caller reports the change.
void close_fluid(WorldVolume& terrain, const CellBox& box);

}  // namespace unmoor
