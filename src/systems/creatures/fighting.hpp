#pragma once

#include "world/world.hpp"

// A creature's attacks. The caller has checked reach and time.
namespace unmoor {

/// With its own damage, or that of what it holds if that is more.
void strike_at(World& world, const Actor& creature, Actor& victim);
void shoot_at(World& world, const Actor& creature, EntityKind kind, const Actor& victim, Random& random);
/// One tick of the fuse of a creature that explodes: it burns on, or dies down.
void burn_fuse(World& world, Actor& creature, bool burns);

}  // namespace unmoor
