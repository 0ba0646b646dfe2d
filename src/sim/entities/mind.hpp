#pragma once

#include "motion/walker.hpp"
#include "sim/world.hpp"

namespace unmoor {

/// Metres and ticks.
struct MindRules {
    /// A hunter notices a player that it can see this near, and gives up at this distance.
    double notice = 16.0;
    double give_up = 28.0;
    /// From its middle to the player's box.
    double strike_reach = 1.1;
    int strike_ticks = 20;
    /// An animal follows what it likes from this far, to this near.
    double lure = 9.0;
    double heel = 2.2;
    int fright_ticks = 100;
    int roam = 7;
    /// The share of its speed at which it strolls.
    double stroll = 0.45;
    /// Its paths take account of this many volumes at most.
    size_t volumes_heeded = 6;
};
constexpr MindRules mind_rules;

/// What a creature does in this tick: hunts, flees, follows or wanders.
WalkInput decide(World& world, Entity& creature, const Surroundings& around);
/// It was hurt, by the player of that name if there is one.
void startle(World& world, Entity& creature, const std::string& by);

}  // namespace unmoor
