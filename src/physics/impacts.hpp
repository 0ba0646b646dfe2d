#pragma once

#include "physics/body.hpp"

namespace unmoor::physics {

/// A contact that is hard enough to be an impact, and the body that it counts against.
struct Blow {
    Body* body = nullptr;
    Impact impact;
};

/// Keeps the blows that `impact_rules` allow in that step. The result does not depend on their order.
std::vector<Impact> choose_impacts(std::vector<Blow> blows, u64 step);

}  // namespace unmoor::physics
