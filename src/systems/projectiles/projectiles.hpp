#pragma once

#include "world/world.hpp"

namespace unmoor {

// Arrows and their like. One flies in the world's frame, and one that is lodged has the frame of its block.

/// Ticks, metres and m/s.
struct ProjectileRules {
    /// How long one stays in a block, or in the air.
    int lifetime = 1200;
    /// It cannot hit whoever shot it for this long.
    int clearing_ticks = 5;
    /// Bodies are this much larger to it.
    double body_margin = 0.2;
    /// How far its tip goes into a block.
    double bite = 0.02;
    /// The share of its speed that a fluid leaves it after a tick.
    double glide_in_fluid = 0.7;
    /// One that returns does so this long after it has stuck, or after flying this long.
    int return_wait = 12;
    int return_flight = 80;
    double return_speed = 30.0;
};
constexpr ProjectileRules projectile_rules;

/// A projectile has met an actor, or else a block. It may be gone right after this.
struct ProjectileHit {
    const Actor& projectile;
    WorldPos at;
    const Actor* victim = nullptr;
    /// The victim took damage.
    bool has_hurt = false;
    VolumeId volume{};
    Cell cell;
    Face face{};
};

/// Lets one fly. `velocity` is relative to that frame, in the world's axes.
Actor& launch_projectile(World& world, EntityKind kind, VolumeId frame, WorldPos from, Vec3 velocity);
/// Says whose shot it is. A creature's is named after its kind, and is the doing of that creature's owner.
void set_shooter(const World& world, Actor& projectile, const Actor& shooter);
/// Whether it is of a kind that returns, and whoever threw it is there to take it.
bool will_return(World& world, const Actor& projectile);
void turn_back(World& world, Actor& projectile);
/// False once it is gone.
bool tick_projectile(World& world, Actor& projectile);

void install_projectiles(Registry& registry);

}  // namespace unmoor
