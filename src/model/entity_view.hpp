#pragma once

#include "content/content.hpp"
#include "model/player.hpp"

namespace unmoor {

/// The rope that a creature is tied by.
struct TetherView {
    /// Where its other end is. A client may not know that volume.
    Footing post;
    float length = 0.0F;
    /// A thin line that holds nothing, and hangs the same at any length.
    bool is_line = false;

    UNMOOR_FIELDS(post, length, is_line)
};

/// All that can be seen of an entity.
struct EntityView {
    ActorId id{};
    EntityKind kind{};
    Footing footing;
    /// In the world's axes, less the heading of its frame. A projectile's is in its frame's grid.
    Look look;
    /// The item, if the entity is a dropped one, or what a player holds.
    ItemStack stack;
    bool hurt = false;
    bool burning = false;
    bool striking = false;
    bool dead = false;
    /// `seated` is true for a player in a seat or at a helm, and `sitting` only in a seat.
    bool sitting = false;
    bool seated = false;
    std::optional<TetherView> tether;

    UNMOOR_FIELDS(id, kind, footing, look, stack, hurt, burning, striking, dead, sitting, seated, tether)
};

inline WorldBounds bounds_of(const CreatureType& type, WorldPos feet) {
    const double half = type.width / 2;
    return {feet - Vec3(half, 0, half), feet + Vec3(half, type.height, half)};
}

}  // namespace unmoor
