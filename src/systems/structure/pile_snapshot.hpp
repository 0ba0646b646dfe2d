#pragma once

#include "systems/structure/pile.hpp"
#include "world/world.hpp"

namespace unmoor {

/// A snapshot of a build's surroundings: all that may rest on those bounds or hang from them, and what that rests on.
/// What a claim keeps from harming the build weighs nothing. Its cost follows the number of bricks.
LoadPile pile_around(const World& world, VolumeId build, const WorldBounds& bounds);
/// The same with only what touches the bounds, of which nothing weighs.
LoadPile supports_around(const World& world, VolumeId build, const WorldBounds& bounds);

/// Whether anything is near enough to rest on a group or is joined to it, or it holds fluid.
bool may_carry_loads(const World& world, const Group& group);

}  // namespace unmoor
