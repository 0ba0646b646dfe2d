#pragma once

#include "world/world.hpp"

namespace unmoor {

// Fire that passes from lava, campfires and one volume to another, and water that puts it out.

/// Cells of the world have changed.
void stir_heat(World& world, const CellBox& box);
/// Groups that are asleep near something hot are looked at, until nothing hot is left.
void warm_groups_near(World& world, const WorldBounds& hot);

void spread_heat(World& world);

}  // namespace unmoor
