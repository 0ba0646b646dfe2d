#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

// Blocks that explode. One whose fuse is lit is an entity, which falls, rides a deck and is thrown about.

/// Makes the entity. One that a blast has lit has a `short_fuse`. The caller removes the block.
void light_fuse(Site block, bool short_fuse = false);
/// False once it has gone off.
bool tick_fuse(World& world, Actor& tnt);

}  // namespace unmoor
