#pragma once

#include "physics/contacts.hpp"

namespace unmoor::physics {

/// Sets Jolt up, once for the process. It comes before any other use of Jolt.
void start_jolt();

/// One Jolt system, whose coordinates are measured from an origin in the world.
class Region {
public:
    /// How many contacts a region keeps at first, and at most.
    static constexpr u32 least_capacity = 1U << 15U;
    static constexpr u32 most_capacity = 1U << 19U;

    Region(const Volume& ground, WorldPos origin, u32 capacity = least_capacity);

    WorldPos origin() const { return origin_; }
    u32 body_count() const { return system_.GetNumBodies(); }
    u32 capacity() const { return capacity_; }
    /// Whether the latest step had to drop contacts.
    bool has_overflowed() const { return overflowed_; }
    u32 awake_count() const { return system_.GetNumActiveBodies(JPH::EBodyType::RigidBody); }

    /// Whether the latest step had many contacts.
    bool is_crowded() const { return crowded_; }

    void insert(Body& body);
    void extract(Body& body);
    /// The collider stays where it is until the handle is destroyed.
    JPH::BodyID insert_ground(const Collider& collider, Cell corner);
    void destroy(JPH::BodyID handle);

    /// Hands Jolt the body's new shape and mass.
    void reshape(const Body& body);
    /// Hands Jolt what may have been set on an awake body since the last step.
    void prepare(Body& body);
    /// Appends the bodies that are awake afterwards or woke on the way.
    void step(JPH::TempAllocator& scratch, JPH::JobSystem& jobs, double gravity, std::vector<Body*>& awake);
    /// Appends the hard contacts of the latest step, in no fixed order.
    void take_blows(std::vector<Blow>& blows) { contacts_.take_blows(blows); }
    /// Takes Jolt's pose, velocity and sleep into the body.
    void read_back(Body& body) const;

    JPH::PhysicsSystem& system() { return system_; }
    JPH::Body& jolt_body(const Body& body) const;

    /// How far (m) from the origin the bodies of a crowd may lie before they are gathered elsewhere.
    double reach = 0.0;

private:
    WorldPos origin_;
    u32 capacity_;
    Contacts contacts_;
    JPH::PhysicsSystem system_;
    int unsorted_inserts_ = 0;
    bool crowded_ = false;
    bool overflowed_ = false;
};

}  // namespace unmoor::physics
