#pragma once

#include "physics/contacts.hpp"
#include "physics/step_workers.hpp"

namespace unmoor::physics {

/// Sets Jolt up, once for the process. It comes before any other use of Jolt.
void start_jolt();

/// How much a region holds. Jolt fixes this when a system is made, so one that needs more is made again.
struct Capacity {
    /// Its ground's included.
    u32 bodies = 1U << 13U;
    u32 contacts = 1U << 15U;

    bool operator==(const Capacity&) const = default;
};
/// The most that Jolt can address. Memory runs out before so many bodies are made.
constexpr Capacity max_capacity{1U << 22U, 1U << 22U};

/// One Jolt system, whose coordinates are measured from an origin in the world.
class Region {
public:
    Region(const Volume& ground, WorldPos origin, Capacity capacity = {});

    WorldPos origin() const { return origin_; }
    u32 body_count() const { return system_.GetNumBodies(); }
    Capacity capacity() const { return capacity_; }
    u32 awake_count() const { return system_.GetNumActiveBodies(JPH::EBodyType::RigidBody); }

    /// Whether the latest step had many contacts.
    bool is_crowded() const { return crowded_; }

    /// This and `insert_ground` need room for one more body.
    void insert(Body& body);
    void extract(Body& body);
    /// The collider stays where it is until the handle is destroyed.
    JPH::BodyID insert_ground(const Collider& collider, Cell corner);
    void destroy(JPH::BodyID handle);

    /// Hands Jolt the body's new shape and mass.
    void reshape(const Body& body);
    /// Hands Jolt what may have been set on an awake body since the last step.
    void prepare(Body& body);
    /// Advances one tick, on this thread if `workers` is null. False if it had to drop contacts. The bodies themselves
    /// are as they were until `read_back`, so the step can be taken again in a larger region.
    bool step(JPH::TempAllocator& scratch, StepWorkers* workers, double gravity);
    /// Appends the bodies that are awake after the latest step or woke on the way.
    void list_awake(std::vector<Body*>& awake) const;
    /// Appends the hard contacts of the latest step, in no fixed order.
    void take_blows(std::vector<Blow>& blows) { contacts_.take_blows(blows); }
    /// Takes Jolt's pose, velocity and sleep into the body.
    void read_back(Body& body) const;

    JPH::PhysicsSystem& system() { return system_; }
    JPH::Body& jolt_body(const Body& body) const;

    /// How far (m) from the origin the bodies of a crowd may lie before they are gathered elsewhere.
    double reach = 0.0;

private:
    JPH::BodyID add(const JPH::BodyCreationSettings& settings);

    WorldPos origin_;
    Capacity capacity_;
    Contacts contacts_;
    JPH::PhysicsSystem system_;
    u32 unsorted_inserts_ = 0;
    bool crowded_ = false;
};

}  // namespace unmoor::physics
