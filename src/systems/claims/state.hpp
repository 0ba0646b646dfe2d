#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/cell.hpp"

namespace unmoor {

struct Player;

/// What claims keep besides the world's record. None of it is saved.
struct ClaimState {
    using Squares = Cubes<6>;
    /// Indices into the record's lists.
    struct Square {
        std::vector<u32> claims;
        std::vector<u32> moorings;
    };

    /// What reaches into each square of the map, by its place at y = 0. `index_claims` makes it.
    std::unordered_map<GridPoint<Squares>, Square, GridPointHash> squares;
    /// Only operators may change the land around the spawn. A dedicated server sets this.
    bool protects_spawn = false;
    /// The generator's spawn, once it has been looked for.
    mutable std::optional<Cell> natural_spawn;
    /// The players who are here or have only just left, with the last tick that they were here. The order means
    /// nothing.
    std::map<const Player*, u64> present;
    /// What happens just now is a creature's doing. See `OnBehalf`.
    bool by_creature = false;
};

}  // namespace unmoor
