#pragma once

#include "model/entity_view.hpp"
#include "world/world.hpp"

// Making and showing an entity of any role.
namespace unmoor {

/// As a script or a command makes one: it never strays off, TNT is lit, and a projectile can be picked up.
Actor& summon(World& world, EntityKind kind, WorldPos at, Vec3 velocity);

/// What clients are shown of it.
EntityView view_of(const World& world, const Actor& entity);

}  // namespace unmoor
