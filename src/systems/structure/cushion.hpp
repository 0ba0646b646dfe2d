#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Soft blocks do not collide, but those that are pressed into the ground push back and slow down. So a felled tree
/// comes to lie on its crown, which would otherwise sink in and stand it on its head.
physics::Load cushion_of(const World& world, const Group& group);

}  // namespace unmoor
