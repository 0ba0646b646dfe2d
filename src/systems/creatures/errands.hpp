#pragma once

#include "world/world.hpp"

// What creatures do with their hands. It may change blocks and end other entities, so it waits until all have moved.
namespace unmoor {

/// A component of the world, which is empty between ticks.
struct Errands {
    /// The creatures that have come within reach of what their move is about.
    std::vector<ActorId> due;
    /// Those that look for items to pick up in this tick.
    std::vector<ActorId> gatherers;
};

void run_errands(World& world);

}  // namespace unmoor
