#pragma once

#include "physics/body.hpp"

namespace unmoor::physics {

/// Makes Jolt's constraints for the joints of a machine, whose bodies are all in one region.
///
/// An iterative solver cannot pass a heavy load along many light links, so a chain would stretch like elastic. Each of
/// its joints is therefore also tethered straight to both of its ends, by the length of chain between. That forbids
/// nothing that the chain itself allows.
void bind_joints(std::span<Body* const> machine);
/// Hands a link's constraint its length, limits and motor.
void apply_settings(const Link& link);

}  // namespace unmoor::physics
