#pragma once

#include "physics/body.hpp"

namespace unmoor::physics {

/// Keeps bodies from skipping through each other and the ground in the coming tick. It chooses which of them Jolt is
/// to sweep, and returns the number of steps to divide the tick into.
///
/// A sweep sees neither turning, nor a driven body, nor one that comes from beyond its own path. Shorter steps see all
/// of these but cost the whole region, so they are taken only while such a pair is about to touch.
int pace(JPH::PhysicsSystem& system);

}  // namespace unmoor::physics
