#pragma once

#include "world/events.hpp"

// What is particular to a part that is cut off from the world: it takes along what hangs on it, and may be a tree.
namespace unmoor {

/// Adds a part's crown and all that stands or hangs on it, and chooses its kind.
void complete_world_part(World& world, PartCutOff& part);
/// Sets a felled tree turning about its foot: away from whoever felled it, or else the way that it leans.
void topple_felled_tree(World& world, const PartSetLoose& event);
/// Sets loose the trees that have been cut through, though their branches lie on other trees or on a hill.
void fell_leaning_trees(World& world, const WorldCut& event);

}  // namespace unmoor
