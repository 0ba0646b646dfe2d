#pragma once

#include "systems/hulls/trim.hpp"
#include "world/world.hpp"

namespace unmoor {

struct Outfit {
    TrimPlan plan;
    /// A good place to stand on deck.
    GridPos spot;
};

/// Gives a grid that has a body a helm, unless it has one, and plans its trim.
Outfit fit_out(Grid& grid);

/// A grid, trimmed and given a place at sea beside a coast.
struct Launch {
    Grid grid;
    TrimPlan plan;
    Pose pose;
    /// Where the player stands.
    GridPos spot;
};

/// Needs only the generator, so that a build which cannot be launched leaves no world behind.
Result<Launch> plan_launch(Grid grid, const Generator& generator);

/// Puts the ship afloat, and the named player on its deck, looking along it.
Result<VolumeId> launch(World& world, Launch ship, const std::string& player_name);

}  // namespace unmoor
