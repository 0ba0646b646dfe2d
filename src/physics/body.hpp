#pragma once

#include "physics/chassis.hpp"
#include "physics/shapes.hpp"
#include "physics/space.hpp"

namespace unmoor::physics {

class Region;
class WinchMotor;
struct BodyJoint;
struct RailContact;

/// Ground collision is built only near bodies, in tiles of 16³ cells.
using Tiles = Cubes<4>;
using TilePos = GridPoint<Tiles>;
using TileBox = GridBox<Tiles>;

/// The full state of a rigid body. Jolt's body can be destroyed and rebuilt from this at any time.
struct Body {
    BodyId id{};
    /// The velocity, load, mass and sleep state in this definition are kept up to date.
    BodyDef def;
    Pose pose;
    GridShape parts;
    Collider collider;
    /// Points to the contact rule of the `Space` that owns the body.
    const ContactRule* contact_rule = nullptr;
    /// True while the body is in the `BodyList` of awake bodies.
    bool listed = false;
    bool driven = false;
    bool may_sleep = false;
    /// True if a call has woken the body since the last step.
    bool disturbed = false;
    /// True while the ground that the body needs is not loaded. The body then stands still as an obstacle to others,
    /// and keeps its velocity for when the ground arrives.
    bool waiting = false;
    /// Up to step `quiet_until`, the body reports only impacts of at least `quiet_speed` (m/s).
    u64 quiet_until = 0;
    double quiet_speed = 0.0;

    Region* region = nullptr;
    JPH::BodyID handle;
    /// The ground tiles that the body may touch in the next tick. Bodies that share a tile are in the same region.
    TileBox tiles;

    std::vector<BodyJoint*> joints;
    /// The bodies that guided joints connect share the id of one of them. It is 0 for any other.
    BodyId guide{};
    bool is_guided_by_world = false;
    /// Null if the body has no wheels.
    std::unique_ptr<Chassis> chassis;
    /// The Jolt constraints that were added to the region for this body. `Linkage::unbind` removes them.
    std::vector<JPH::Ref<JPH::TwoBodyConstraint>> constraints;

    /// The distance from the centre of mass to the furthest corner of the bounds.
    double radius() const {
        const GridBounds box = bounds_of(def.grid->bounds());
        return glm::length(glm::abs(box.center() - def.mass.center) + box.half_size());
    }
    /// The fastest spin allowed, in rad/s.
    double spin_limit() const { return std::min(max_spin, max_speed / radius()); }
    WorldPos center() const { return pose.to_world(def.mass.center); }
    /// World bounds, grown to include all that the wheels may touch.
    WorldBounds bounds() const {
        return pose.to_world(
            bounds_of(def.grid->bounds()).grown(chassis ? wheel_rules.longest + wheel_rules.sag : 0.0));
    }
    bool is_joined_to(const Body* other) const;
    /// Whether a joint between the two keeps them from colliding at all.
    bool passes_through(const Body* other) const;
    bool resists(const Body& pusher) const { return *contact_rule && (*contact_rule)(def.owner, pusher.def.owner); }
};

/// A joint between two bodies, or between a body and the world. Its anchors are kept in the grids of its two ends, and
/// Jolt's constraint is made from them.
struct BodyJoint {
    /// The second body is null for a joint to the world.
    std::array<Body*, 2> bodies{};
    std::array<Anchor, 2> anchors;
    JointSettings settings;
    /// Null until the joint is bound in Jolt.
    JPH::TwoBodyConstraint* constraint = nullptr;
    /// True if the joint's length is part of a chain's tether. See `bind_joints`.
    bool tethered = false;
    JointHandle id{};
    /// Of a rope that a winch may wind. It is null while the joint is not bound.
    WinchMotor* winch = nullptr;
    /// As `Space::joint_load`.
    double load = 0.0;
    /// A mechanism solves it, and leaves here the impulses of the latest substep: across its travel, and along it.
    bool is_in_mechanism = false;
    double held_impulse = 0.0;
    double drive_impulse = 0.0;
    /// Null unless it is a rail guide, which has a constraint of its own in place of `constraint`.
    std::shared_ptr<RailContact> rail;

    size_t side_of(const Body* body) const { return bodies[0] == body ? 0 : 1; }
    Body* other_than(const Body* body) const { return bodies[1 - side_of(body)]; }
};

inline bool Body::is_joined_to(const Body* other) const {
    return other &&
           std::ranges::any_of(joints, [&](const BodyJoint* joint) { return joint->other_than(this) == other; });
}

inline bool Body::passes_through(const Body* other) const {
    return other && std::ranges::any_of(joints, [&](const BodyJoint* joint) {
               return joint->other_than(this) == other && !joint->settings.collides;
           });
}

inline const Collider& collider_of(const JPH::Body& solid) {
    return *std::bit_cast<const Collider*>(solid.GetUserData());
}

/// Returns null for the ground.
inline Body* body_of(const JPH::Body& solid) {
    return collider_of(solid).body;
}

}  // namespace unmoor::physics
