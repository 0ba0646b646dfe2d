#pragma once

#include "physics/body.hpp"

namespace unmoor::physics {

/// Sets Jolt up, once for the process. It comes before any other use of Jolt.
void start_jolt();

/// One Jolt system, whose coordinates are measured from an origin in the world.
class Region final : private JPH::ContactListener {
public:
    Region(const Volume& ground, WorldPos origin);

    WorldPos origin() const { return origin_; }
    bool empty() const { return system_.GetNumBodies() == 0; }
    u32 awake_count() const { return system_.GetNumActiveBodies(JPH::EBodyType::RigidBody); }

    void insert(Body& body);
    void extract(Body& body);
    JPH::BodyID insert_ground(const JPH::Shape& shape, Cell corner);
    void destroy(JPH::BodyID handle);

    /// Hands Jolt the body's new shape and mass.
    void reshape(const Body& body);
    /// Hands Jolt what may have been set on an awake body since the last step.
    void prepare(Body& body);
    /// Appends the bodies that are awake afterwards or woke on the way.
    void step(JPH::TempAllocator& scratch, JPH::JobSystem& jobs, double gravity, std::vector<Body*>& awake);
    /// Takes Jolt's pose, velocity and sleep into the body.
    void read_back(Body& body) const;

private:
    /// Jolt's workers call this.
    JPH::ValidateResult OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult& contact) override;
    bool is_buried(const JPH::Body& solid, JPH::Vec3Arg point, JPH::Vec3Arg outward) const;
    JPH::Body& jolt_body(const Body& body) const;

    const Volume& ground_;
    WorldPos origin_;
    JPH::PhysicsSystem system_;
    int unsorted_inserts_ = 0;
};

}  // namespace unmoor::physics
