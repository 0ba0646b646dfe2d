#pragma once

#include <map>

#include "physics/body.hpp"

namespace unmoor::physics {

/// Returns the machine that `body` belongs to: the body itself, then all that are joined to it, directly or not.
std::vector<Body*> machine_of(Body& body);

/// Owns the joints, and keeps Jolt's constraints in step with joints and wheels. All constraints of a machine are
/// dropped when one of its bodies changes its shape, its mass or its region, and are made again before the next step.
class Linkage {
public:
    JointHandle add(const BodyJoint& joint);
    BodyJoint& operator[](JointHandle id) { return joints_.at(id); }
    void adjust(BodyJoint& joint, const JointSettings& settings);
    void remove(JointHandle id);

    /// Drops the constraints of the body's machine. Call it before the body leaves its region, and before its centre of
    /// mass, its joints or its wheels change.
    void unbind(Body& body);
    /// Unbinds a body that is about to be removed. The body must have no joints.
    void forget(Body& body);
    /// Makes the constraints of every unbound machine. `gather` must bring a body's machine into one region.
    void bind_all(const Volume& ground, const std::function<void(Body&)>& gather);

private:
    u64 last_id_ = 0;
    std::map<JointHandle, BodyJoint> joints_;
    std::map<BodyId, Body*> unbound_;
};

}  // namespace unmoor::physics
