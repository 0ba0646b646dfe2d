#pragma once

#include "physics/chassis.hpp"
#include "physics/shapes.hpp"
#include "physics/space.hpp"

namespace unmoor::physics {

class Region;
struct Link;

/// The ground is built near bodies only, in cubes of this size.
using Tiles = Cubes<4>;
using TilePos = GridPoint<Tiles>;
using TileBox = GridBox<Tiles>;

/// All that is known of a body. Jolt's copy can be destroyed and made again from this at any time.
struct Body {
    BodyId id{};
    /// Its velocity, load, mass and sleep are kept current.
    BodyDef def;
    Pose pose;
    GridShape parts;
    Collider collider;
    /// That of its space.
    const ContactRule* contact_rule = nullptr;
    /// It is in the list of those that are awake.
    bool listed = false;
    bool driven = false;
    bool may_sleep = false;
    /// It was woken by a call since the last step.
    bool disturbed = false;
    /// The ground that it needs is not loaded. It stands still, as an obstacle to others.
    bool waiting = false;
    /// Until that step, it reports only impacts faster than that (m/s).
    u64 quiet_until = 0;
    double quiet_speed = 0.0;

    Region* region = nullptr;
    JPH::BodyID handle;
    /// The tiles that it may touch. Bodies that share a tile are in the same region.
    TileBox tiles;

    std::vector<Link*> links;
    /// Null without wheels.
    std::unique_ptr<Chassis> chassis;
    /// Those that its region has on its account.
    std::vector<JPH::Ref<JPH::TwoBodyConstraint>> constraints;

    /// The distance from the centre of mass to the furthest corner of the bounds.
    double radius() const {
        const GridBounds box = bounds_of(def.grid->bounds());
        return glm::length(glm::abs(box.center() - def.mass.center) + box.half_size());
    }
    /// rad/s.
    double spin_limit() const { return std::min(max_spin, max_speed / radius()); }
    WorldPos center() const { return pose.to_world(def.mass.center); }
    /// With all that its wheels may touch.
    WorldBounds bounds() const {
        return pose.to_world(
            bounds_of(def.grid->bounds()).grown(chassis ? wheel_rules.longest + wheel_rules.sag : 0.0));
    }
    bool is_joined_to(const Body* other) const;
    bool resists(const Body& pusher) const { return *contact_rule && (*contact_rule)(def.owner, pusher.def.owner); }
};

/// A joint.
struct Link {
    /// The second is null for the world.
    std::array<Body*, 2> bodies{};
    std::array<Anchor, 2> anchors;
    JointSettings settings;
    /// Null until it is handed to Jolt.
    JPH::TwoBodyConstraint* constraint = nullptr;
    /// Its length is part of that of a tether.
    bool tethered = false;

    size_t side_of(const Body* body) const { return bodies[0] == body ? 0 : 1; }
    Body* other_than(const Body* body) const { return bodies[1 - side_of(body)]; }
};

inline bool Body::is_joined_to(const Body* other) const {
    return other && std::ranges::any_of(links, [&](const Link* link) { return link->other_than(this) == other; });
}

inline const Collider& collider_of(const JPH::Body& solid) {
    return *std::bit_cast<const Collider*>(solid.GetUserData());
}

/// Null for the ground.
inline Body* body_of(const JPH::Body& solid) {
    return collider_of(solid).body;
}

}  // namespace unmoor::physics
