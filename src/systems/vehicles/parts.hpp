#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

// Keeping a group's `Craft` in step with its blocks.

/// Whether a part of that kind carries a vehicle on land or in the air.
bool bears_vehicle(const World& world, PartKind kind);

/// Call it after any change to the blocks in a box, or to the group's mass. Parts are found again from the cells, so
/// every way of losing a block is the same to a vehicle.
void find_parts(World& world, Group& group, const CellBox& box);
/// Hands physics the wheels of the groups that have changed, and frees their moving parts to be drawn apart.
void update_crafts(World& world);
/// Has the springs of a group's wheels made again if the moving parts that it carries have changed.
void review_wheel_loads(World& world, VolumeId id);
/// A block that has moving parts shows them itself while it is part of the world.
void stow_gear(Site& site);
/// After a step.
void show_gear(World& world, Group& group);

}  // namespace unmoor
