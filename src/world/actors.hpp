#pragma once

#include "model/entity_view.hpp"
#include "motion/volume_solid.hpp"
#include "motion/walker.hpp"
#include "sim/world.hpp"

namespace unmoor {

// Making, moving and ending entities.

/// The frame exists.
Entity& spawn_entity(World& world, EntityKind kind, const Footing& footing, Vec3 velocity = Vec3(0.0));
/// As a script or a command makes one: it never strays off, TNT is lit, and a projectile can be picked up.
Entity& summon(World& world, EntityKind kind, WorldPos at, Vec3 velocity);
void remove_entity(World& world, EntityId id);
/// It is to be saved, and shown to clients again.
void entity_changed(World& world, Entity& entity);

WorldPos position_of(const World& world, const Entity& entity);
WorldBounds bounds_of(const World& world, const Entity& entity);
EntityView view_of(const World& world, const Entity& entity);

/// Where a group was at the start of this tick.
const Pose& earlier_pose(const World& world, const Group& group);
/// No point of the group has gone further (m) in this tick.
double stride_of(const World& world, const Group& group);
/// Notes how far the groups have just moved, for `surroundings_of`.
void measure_strides(World& world);
/// The volumes that something at that footing may touch in this tick, and those that may have swept past it.
Surroundings surroundings_of(const World& world, const Footing& footing, double reach);
/// Moves it by one tick, as a player would move. Returns how far it came down.
double move_entity(World& world, Entity& entity, const Surroundings& around, const WalkInput& input, WalkRules rules);

/// Brings back the entities that were waiting for a section.
void wake_entities(World& world, SectionPos arrived);
void tick_entities(World& world);

}  // namespace unmoor
