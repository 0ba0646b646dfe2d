#pragma once

#include "world/world.hpp"

namespace unmoor {

// Drag mode: picking groups up, and throwing them about.

/// Metres and seconds.
struct DragRules {
    double throw_speed = 20.0;
    double shove_speed = 6.0;
    /// Sneaking reels a held group in to this distance, at this speed.
    double reeled_in = 1.5;
    double reel_speed = 6.0;
    /// It is dropped once its holder is further off than this.
    double max_distance = 16.0;
    /// It closes this share of the way to the crosshair each second, at no more than this speed.
    double stiffness = 10.0;
    double max_speed = 30.0;
    /// The share of its spin that it keeps each tick.
    double spin_kept = 0.7;
};
constexpr DragRules drag_rules;

/// A component of an actor.
struct DragState {
    bool on = false;
    /// The world for none.
    VolumeId held = VolumeId::world;
    /// The point that it is held by, and how far that is kept from the eye.
    GridPos grip;
    double distance = 0.0;
};

void set_drag_mode(World& world, Actor& player, bool on);
/// Picks a group up by a point of its grid.
Result<> grab(World& world, Actor& player, VolumeId id, GridPos grip);
/// Lets go of the held group, if any, and perhaps throws it the way the player looks.
void release(World& world, Actor& player, bool thrown);
Result<> shove_group(World& world, Actor& player, VolumeId id);

/// Steers each held group toward its holder's crosshair.
void carry_held_groups(World& world);

void install_drag(Registry& registry);

}  // namespace unmoor
