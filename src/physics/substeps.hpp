#pragma once

#include "physics/body.hpp"

namespace unmoor::physics {

/// Keeps fast bodies from tunnelling through each other and the ground in the coming tick. It chooses the bodies that
/// Jolt is to sweep (continuous collision), and returns the number of substeps to divide the tick into.
///
/// A sweep misses spinning tips, driven bodies and head-on meetings, in which the other body comes from beyond the
/// swept path. Shorter steps catch all of these but cost the whole region, so they are taken only while such a pair is
/// about to touch.
int choose_substeps(JPH::PhysicsSystem& system);

}  // namespace unmoor::physics
