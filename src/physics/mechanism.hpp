#pragma once

#include "physics/body.hpp"

// A mechanism is a few guided joints, with the hinges and welds beside them, which are solved together and exactly.
// Jolt solves joints one at a time, and so lets a heavy arm on one light block bend like rubber.
namespace unmoor::physics {

/// Gives a constraint to each joint of a machine that belongs in a mechanism, and marks it `is_in_mechanism`.
void bind_mechanisms(std::span<Body* const> machine, std::span<BodyJoint* const> joints);

/// Whether a guided body only brushes what guides it, at `point` of that one. It was built flush with its shaft or its
/// frame, and would otherwise catch on every edge.
bool only_brushes_guide(const JPH::Body& solid, const JPH::Body& guide, JPH::Vec3Arg point, float depth);

}  // namespace unmoor::physics
