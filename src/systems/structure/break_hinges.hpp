#pragma once

#include "systems/structure/verdict.hpp"
#include "world/world.hpp"

// A beam that is overloaded bends at its root before it tears off. Its blocks are rigid, so a passing joint does that.
namespace unmoor {

/// Joins a piece that has just broken off to the volume that it broke from. Nothing happens if either lacks its block.
void hang_on(World& world, VolumeId piece, VolumeId holder, const BreakHinge& hinge);

void install_break_hinges(Registry& registry);

}  // namespace unmoor
