#pragma once

#include "physics/joints_and_wheels.hpp"
#include "physics/jolt.hpp"
#include "voxel/volume.hpp"

namespace unmoor::physics {

struct Body;

/// The wheels of one body, on Jolt's vehicle constraint.
class Chassis {
public:
    explicit Chassis(WheelSet wheels) : orders(wheels.wheels.size()), def_(std::move(wheels)) {}

    /// Adds the vehicle constraint to `system`, whose coordinates are relative to `origin`.
    void bind(JPH::PhysicsSystem& system, JPH::Body& solid, const Volume& ground, WorldPos origin);
    void unbind();
    /// Passes the wheel inputs to Jolt. Call it before each step of an awake body.
    void prepare();
    std::vector<WheelState> states() const;

    std::vector<WheelInput> orders;

private:
    WheelSet def_;
    /// Null while the chassis is not bound.
    JPH::PhysicsSystem* system_ = nullptr;
    JPH::Ref<JPH::VehicleConstraint> constraint_;
    std::vector<JPH::Ref<JPH::WheelSettings>> settings_;
};

}  // namespace unmoor::physics
