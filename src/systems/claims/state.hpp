#pragma once

#include <unordered_map>
#include "world/world.hpp"

namespace unmoor {

namespace rule {
constexpr Rule max_awake_groups{"max_awake_groups", 2000, 100'000};
constexpr Rule max_groups_per_player{"max_groups_per_player", 32, 100'000};
constexpr Rule max_claimed_area{"max_claimed_area", 16'384, 100'000'000};
constexpr Rule spawn_protection{"spawn_protection", 16, 1024};
}  // namespace rule

/// Land that is a player's, at every height.
struct Claim {
    std::string owner;
    /// At y = 0.
    CellBox lines;

    UNMOOR_FIELDS(owner, lines)
};

/// The box around a claimed ship that is moored, which stays its owner's.
struct Mooring {
    std::string owner;
    CellBox box;

    UNMOOR_FIELDS(owner, box)
};

/// One player may do as they like with all that another has claimed.
struct Trust {
    std::string owner;
    std::string trusted;

    bool operator==(const Trust&) const = default;
    UNMOOR_FIELDS(owner, trusted)
};

/// A component of the world.
struct Claims {
    static constexpr std::string_view component_name = "claims";
    using Squares = Cubes<6>;
    /// Indices into `land` and `moorings`.
    struct Square {
        std::vector<u32> claims;
        std::vector<u32> moorings;
    };

    std::vector<Claim> land;
    std::vector<Trust> trusts;
    std::vector<Mooring> moorings;
    /// The players whose ships may damage one another.
    std::vector<std::string> fighters;
    /// The shares that hosts have given their guests by inviting them. Each is given once, so it can be taken back.
    std::vector<Trust> invitations;

    /// What reaches into each square of the map, by its place at y = 0. `index_claims` makes it.
    std::unordered_map<GridPoint<Squares>, Square, GridPointHash> squares;
    /// Only operators may change the land around the spawn. A dedicated server sets this.
    bool protects_spawn = false;
    /// The players who are here or have only just left, with the last tick that they were here. The order means
    /// nothing.
    std::map<const Actor*, u64> present;

    /// No claim or ship is wider than 4,096 blocks.
    bool is_plausible() const {
        const auto is_small = [](const CellBox& box) {
            return world_limits.grown(4096).contains(box) && !box.empty() &&
                   std::max(box.size().x, box.size().z) <= 4096;
        };
        return std::ranges::all_of(land, is_small, &Claim::lines) &&
               std::ranges::all_of(moorings, is_small, &Mooring::box);
    }

    UNMOOR_TAGGED(1, land, 2, trusts, 3, moorings, 4, fighters, 5, invitations)
};

/// A component of a claimed group: how it came to be where it is.
struct Stowage {
    static constexpr std::string_view component_name = "stowage";

    /// The group that it has been dropped or driven on to, and which carries it although it is claimed.
    VolumeId stowed_on{};
    /// Where its centre was when a stranger first pushed it on foot, since its own players last did or drove it.
    std::optional<WorldPos> nudged_from;
    /// The last tick in which it fell, or was driven, by no stranger's doing.
    std::optional<u64> arriving_at;

    UNMOOR_TAGGED(1, stowed_on)
};

}  // namespace unmoor
