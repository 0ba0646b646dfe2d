#pragma once

#include "model/wire_marks.hpp"

// What both sides know of guns.
namespace unmoor {

/// In degrees, up from the gun's own level and to the right of the way that it faces.
struct GunAim {
    /// That of a barrel which nobody has moved.
    double elevation = 8.0;
    double traverse = 0.0;

    bool operator==(const GunAim&) const = default;
    UNMOOR_FIELDS(elevation, traverse)
};

/// The way that a barrel points, in its grid.
inline Vec3 barrel_direction(Face facing, const GunAim& aim) {
    return Look{Look::along(Vec3(offset_of(facing))).yaw - glm::radians(aim.traverse), glm::radians(aim.elevation)}
        .direction();
}

/// The point that a barrel turns about, and that a round starts from.
inline GridPos trunnion_of(Cell gun) {
    return corner_of(gun) + Vec3(0.5, 9.0 / 16.0, 0.5);
}

/// A component of a gun's block: how its barrel is drawn.
struct GunPose {
    static constexpr std::string_view component_name = "gun_pose";
    static constexpr bool is_shown = true;

    /// None until the gun has had its first update.
    std::optional<GunAim> aim;
    u64 fired_at = 0;

    UNMOOR_TAGGED(1, aim, 2, fired_at)
};

/// A gun whose arc a player is shown.
struct GunSight {
    MarkedBlock gun;
    /// m/s, of what it would fire next.
    double speed = 0.0;
    /// That is a whole block, which flies as a group.
    bool fires_block = false;
    bool is_ready = false;

    UNMOOR_FIELDS(gun, speed, fires_block, is_ready)
};

/// A component of a player who works guns.
struct GunSights {
    static constexpr std::string_view component_name = "gun_sights";
    static constexpr bool is_shown = true;
    static constexpr size_t most_guns = 24;

    /// Those that the player aims come first.
    std::vector<GunSight> guns;
    /// m/s².
    double gravity = 0.0;
    /// Their left click fires, and does not dig.
    bool has_trigger = false;
    /// What the gun that they aim is loaded with, or why it cannot fire.
    std::string status;

    UNMOOR_TAGGED(1, guns, 2, gravity, 3, has_trigger, 4, status)
};

/// Where a block that is fired has its lowest corner: just clear of the barrel and the deck.
inline GridPos block_shot_corner(Cell gun, Face facing) {
    return corner_of(gun) + Vec3(offset_of(facing)) * 1.05 + Vec3(0, 0.05, 0);
}

}  // namespace unmoor
