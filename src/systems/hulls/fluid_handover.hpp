#pragma once

#include "systems/hulls/hull.hpp"
#include "world/cell_boxes.hpp"
#include "world/grid_placement.hpp"
#include "world/world.hpp"

// The fluid inside a build as that is assembled and moored. A source in the world is 1 m³ aboard, whatever block shares
// its cell. Both calls add the cells that they change to `changed`, and the caller reports those.
namespace unmoor {

/// For a group that has just been assembled, whose blocks have left their fluid in the world. It takes on `hull` and
/// the sources inside that, as far as they fit and are not the sea's, and the sea closes behind it.
void take_fluid_aboard(World& world, Group& group, Hull hull, ChangedCells& changed);

/// For a group whose hull has been surveyed, and whose blocks have just been set into the world. Each compartment is
/// left with a source for each whole m³ that it holds, from its floor up, and is dry otherwise.
void put_fluid_ashore(World& world, const Group& group, const GridPlacement& ashore, ChangedCells& changed);

}  // namespace unmoor
