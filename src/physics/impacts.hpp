#pragma once

#include "physics/body.hpp"

namespace unmoor::physics {

/// A contact that is hard enough to be an impact, and the body whose quota it counts against.
struct ImpactCandidate {
    Body* body = nullptr;
    Impact impact;
};

/// Returns the candidates that `impact_rules` allow in step number `step`. Jolt's workers record candidates in no fixed
/// order, so they are sorted first: the result does not depend on the number of threads.
std::vector<Impact> choose_impacts(std::vector<ImpactCandidate> candidates, u64 step);

}  // namespace unmoor::physics
