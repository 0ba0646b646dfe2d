#pragma once

#include "motion/contact.hpp"
#include "motion/volume_solid.hpp"
#include "motion/walker.hpp"
#include "world/world.hpp"

// One tick of a creature's body: it walks, swims or flies.
namespace unmoor {

/// What a step has done to a creature.
struct CreatureStep {
    /// Metres that it came down.
    double drop = 0.0;
    Contact contact;
    bool is_head_in_fluid = false;
};

/// The volumes that a creature may touch in this tick.
Surroundings surroundings_of_creature(const World& world, const Actor& creature);

/// Moves it as a player would move. One that is seated stays where it is.
CreatureStep step_creature(World& world, Actor& creature, const Surroundings& around, const WalkInput& input);
/// Moves it toward a share of its speed in the world's axes, in its own way, and turns it to where it goes.
CreatureStep step_creature_along(World& world, Actor& creature, Vec3 way);

}  // namespace unmoor
