#pragma once

#include "world/cause.hpp"
#include "world/components.hpp"
#include "world/records.hpp"

namespace unmoor {

/// A player, a creature, a dropped item, lit TNT or a projectile. They differ in what drives them: a player has a
/// client, and every other actor, which is called an entity, has a `Driver`. What a player can do, a creature can be
/// made to.
struct Actor : Components {
    /// Change `record.footing` only through `set_footing`, which keeps the index of actors.
    ActorRecord record;
    bool grounded = false;
    /// Its last step ran into a wall.
    bool blocked = false;
    bool swimming = false;
    bool sneaking = false;
    /// Counts the changes to what can be seen of an entity.
    u32 revision = 1;
    /// Counts the times that the simulation has put it somewhere. A client's moves from before the last are void.
    u32 placement = 1;
    /// The last tick in which it pushed a group.
    std::optional<u64> pushed_at;
    /// While `record.seat` is taken: how, and what it asked for in which tick.
    std::optional<Seating> seating;
    DriverInput orders;
    u64 ordered_at = 0;
    /// Terrain that stays in memory for it, however far off that is.
    CellBox pinned_terrain;
    /// Nothing can attack it before this tick.
    u64 safe_until = 0;
    /// Its arm swings until this tick.
    u64 swings_until = 0;
    /// The group that it assembled last.
    VolumeId assembled{};

    /// In blocks. It is 0 for an entity, and while a player is away.
    int view_distance = 0;
    /// Tells one visit of any player from all others.
    u64 visit = 0;
    /// An operator is not held back by claims or by the number of their groups.
    bool is_operator = false;
    bool is_touched = false;

    bool is_player() const { return !record.name.empty(); }
    bool online() const { return view_distance > 0; }
    /// It is alive and in the world.
    bool active() const { return (online() || !is_player()) && record.health.alive(); }
    /// What it does is its own doing if it is a player, and otherwise its owner's, if it has one.
    Agent agent() const { return {is_player() ? record.name : record.owner, !is_player()}; }
};

}  // namespace unmoor
