#pragma once

#include "world/world.hpp"

// A tree that has just been felled goes over until it lies. Its blocks are rigid, so left to itself it would come to
// stand on a low branch, which in a real tree gives way.
namespace unmoor {

/// What keeps it turning, over whatever it can roll on.
physics::Load toppling_of(const World& world, const Group& group);

/// Breaks the blocks of the branches against which such a tree is stuck all the same. They leave their drops.
void snap_propping_branches(World& world);

}  // namespace unmoor
