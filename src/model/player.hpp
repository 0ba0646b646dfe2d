#pragma once

#include "base/fields.hpp"

namespace unmoor {

enum class GameMode : u8 { survival, creative };
enum class DragMode : u8 { off, ready, holding };

/// The measures of a player, in metres and seconds.
struct PlayerRules {
    double width = 0.6;
    double height = 1.8;
    double eye_height = 1.62;
    double reach = 5.0;
    double strike_reach = 3.5;
    /// What the server allows on top of `reach`, since the target has moved since the client aimed.
    double reach_slack = 2.5;
};

constexpr PlayerRules player_rules;

/// Where something is, in the frame that it moves with: a group, or the world.
struct Footing {
    VolumeId frame = VolumeId::world;
    /// The middle of the feet, in that volume's grid.
    GridPos feet;

    UNMOOR_FIELDS(frame, feet)
};

inline WorldBounds player_bounds(WorldPos feet) {
    const double half = player_rules.width / 2;
    return {feet - Vec3(half, 0, half), feet + Vec3(half, player_rules.height, half)};
}

inline WorldPos eye_above(WorldPos feet) {
    return feet + Vec3(0, player_rules.eye_height, 0);
}

}  // namespace unmoor
