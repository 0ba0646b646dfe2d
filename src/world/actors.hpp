#pragma once

#include "world/world.hpp"

// Making, placing, finding and ending actors.
namespace unmoor {

/// Makes an entity. The footing's volume must be in memory.
Actor& spawn_entity(World& world, EntityKind kind, const Footing& footing, Vec3 velocity = Vec3(0.0));
/// Brings a saved entity into memory.
Actor& restore_entity(World& world, ActorRecord record);
void remove_entity(World& world, ActorId id);
/// Takes an entity out of memory without ending it.
void unload_entity(World& world, ActorId id);
/// Has an entity shown to clients again.
inline void entity_changed(Actor& entity) {
    ++entity.revision;
}

/// The one way to change where an actor is. The footing's volume must exist.
void set_footing(World& world, Actor& actor, const Footing& footing);
/// Puts an actor somewhere, at rest and out of any seat, whatever its client thinks.
void place_actor(World& world, Actor& actor, const Footing& footing);
/// Adds an actor to the indexes, or takes it out of them.
void index_actor(World& world, const Actor& actor);
void unindex_actor(World& world, const Actor& actor);

/// A player counts as a creature.
EntityRole role_of(const World& world, const Actor& actor);
/// World position of the feet.
WorldPos position_of(const World& world, const Actor& actor);
WorldBounds bounds_of(const World& world, const Actor& actor);

/// The entities and the online players whose boxes overlap a box: the players first, by name, and then the rest by id.
std::vector<Actor*> actors_near(World& world, const WorldBounds& box);
/// Those of them that are players or creatures, and alive.
std::vector<Actor*> living_near(World& world, const WorldBounds& box);
/// The entities and the online players whose frame is that group, in order of id.
std::vector<ActorId> riders_of(const World& world, VolumeId group);

/// Lets the driver of each entity act. One stands still while the terrain around it is not loaded.
void tick_entities(World& world);

}  // namespace unmoor
