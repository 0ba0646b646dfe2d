#pragma once

#include "physics/contacts.hpp"
#include "physics/step_workers.hpp"

namespace unmoor::physics {

/// Initialises Jolt, once for the process. Call it before any other use of Jolt.
void start_jolt();

/// The sizes of a region's pools. Jolt fixes them when a system is made and none may run out, so `RegionMap` replaces a
/// region with a larger one before it is full.
struct Capacity {
    /// Includes the static bodies of the ground.
    u32 bodies = 1U << 13U;
    u32 contacts = 1U << 15U;

    bool operator==(const Capacity&) const = default;
};
/// The most that Jolt can address. Memory runs out before that many bodies are made; contacts beyond the limit are
/// dropped, and that is logged.
constexpr Capacity max_capacity{1U << 22U, 1U << 22U};

/// One Jolt system. Jolt works in single precision, so its coordinates are relative to the region's own origin.
class Region {
public:
    Region(const Volume& ground, WorldPos origin, Capacity capacity = {});

    WorldPos origin() const { return origin_; }
    u32 body_count() const { return system_.GetNumBodies(); }
    Capacity capacity() const { return capacity_; }
    u32 awake_count() const { return system_.GetNumActiveBodies(JPH::EBodyType::RigidBody); }

    /// Whether the latest step had many contacts.
    bool is_crowded() const { return crowded_; }
    /// How long each substep of the latest step was.
    double substep_seconds() const { return tick_seconds / substeps_; }

    /// Adds a body. This and `insert_ground` require room for one more body.
    void insert(Body& body);
    void extract(Body& body);
    /// Adds a static body. `collider` must stay at its address until the returned handle is destroyed.
    JPH::BodyID insert_ground(const Collider& collider, Cell corner);
    void destroy(JPH::BodyID handle);

    /// Passes the body's new shape and mass to Jolt.
    void reshape(const Body& body);
    /// Passes the velocity, settings and load of an awake body to Jolt. Call it before each step.
    void prepare(Body& body);
    /// Advances one tick, on this thread if `workers` is null. Returns false if it had to drop contacts. Each `Body` is
    /// unchanged until `read_back`, so the step can be repeated in a larger region.
    bool step(JPH::TempAllocator& scratch, StepWorkers* workers, double gravity);
    /// Appends the bodies that are awake after the latest step or woke on the way.
    void list_awake(std::vector<Body*>& awake) const;
    /// Appends the impact candidates of the latest step, in no fixed order.
    void take_candidates(std::vector<ImpactCandidate>& candidates) { contacts_.take_candidates(candidates); }
    /// Copies the pose, velocity and sleep state from Jolt into the body.
    void read_back(Body& body) const;

    JPH::PhysicsSystem& system() { return system_; }
    JPH::Body& jolt_body(const Body& body) const;

    /// How far (m) from the origin the bodies of a large cluster may lie before they are moved to a new origin.
    double reach = 0.0;

private:
    JPH::BodyID add(const JPH::BodyCreationSettings& settings);

    WorldPos origin_;
    Capacity capacity_;
    BlockContacts contacts_;
    JPH::PhysicsSystem system_;
    u32 unsorted_inserts_ = 0;
    bool crowded_ = false;
    int substeps_ = 1;
};

}  // namespace unmoor::physics
