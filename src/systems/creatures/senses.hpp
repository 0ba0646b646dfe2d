#pragma once

#include "model/placement.hpp"
#include "world/world.hpp"

// What a creature can tell of the things around it.
namespace unmoor {

/// Whom a creature looks for.
struct ActorFilter {
    bool players = false;
    bool all_creatures = false;
    /// Dropped items may be among them.
    std::vector<EntityKind> kinds;
};

/// The shortest distance between two boxes, in metres.
double gap_between(const WorldBounds& a, const WorldBounds& b);
WorldPos eye_of(const World& world, const Actor& actor);
/// Turns a creature to look at a point.
void face_toward(const World& world, Actor& creature, WorldPos point);

/// Whether a point lies in fluid. A hull keeps the world's out.
bool is_under_fluid(const World& world, WorldPos point);
/// Whether fluid comes up to a swimmer's middle, or to anyone else's knees.
bool is_in_water(const World& world, const Actor& actor);

/// Whether no block is between their eyes, however far apart they are.
bool can_see(const World& world, const Actor& creature, const Actor& other);
/// The click with which it would hit a block; none if another block of that volume is in the way.
std::optional<Click> click_on(const World& world, const Actor& creature, VolumeId volume, Cell cell);
/// Those that it sees, among the 16 nearest within its sight, the nearest first. A hostile creature overlooks players
/// in creative mode.
std::vector<const Actor*> look_around(const World& world, const Actor& creature, const ActorFilter& filter);

}  // namespace unmoor
