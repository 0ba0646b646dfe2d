#pragma once

#include "physics/body.hpp"

namespace unmoor::physics {

/// Makes Jolt's constraints for the joints of a machine, whose bodies must all be in one region.
///
/// An iterative solver cannot pass a heavy load along many light links, so a chain would stretch like elastic. Each
/// joint of a chain is therefore also tethered to both ends of the chain, by a distance limit equal to the length of
/// chain between. That forbids nothing that the chain itself allows.
void bind_joints(std::span<Body* const> machine);
/// Copies a joint's length, limits and motor to its Jolt constraint, which must exist.
void apply_settings(const BodyJoint& joint);
/// Returns the load (N) on a bound joint in the latest substep, which lasted that many seconds.
double load_on(const BodyJoint& joint, double seconds);
/// As `Space::joint_effort`, for a bound joint.
double effort_of(const BodyJoint& joint, double seconds);

}  // namespace unmoor::physics
