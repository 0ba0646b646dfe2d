#pragma once

#include <functional>
#include "world/world.hpp"

namespace unmoor {

// When blocks pass from one volume to another, all that refers to a place on them follows: riders, online or not,
// creatures, items, beds, seats, joints, open screens, and messages that are on their way.

/// Call it while the blocks are still in `move.from`. `takes` says which cells go; without it, all do.
void relocate(World& world, const Relocation& move, const std::function<bool(Cell)>& takes = {});
/// For a group whose blocks go nowhere: what was on it is left in the world, moving as its place on the group did.
void abandon(World& world, const Group& group);

/// Where a block is now that a client, which is a little behind, still takes to be in that cell. The pose leads from
/// the old grid to the new.
Relocation follow(const World& world, VolumeId volume, Cell cell);

/// Whether something with its feet at that point of a volume stands on, or else touches, a block that `takes` says
/// goes.
bool stands_on_taken(const Volume& volume, GridPos feet, const std::function<bool(Cell)>& takes);

}  // namespace unmoor
