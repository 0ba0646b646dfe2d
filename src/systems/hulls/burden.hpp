#pragma once

#include "base/pose.hpp"

namespace unmoor {

/// The weight of all that stands on a group. It is not saved: each tick works it out afresh.
struct Burden {
    /// kg, and kg·m about the origin of the group's grid.
    double mass = 0.0;
    Vec3 moment{0.0};
    /// A hash of who they are.
    u64 roster = 0;
    /// The `moment` that the group last settled to, or was woken for.
    Vec3 settled_moment{0.0};
};

}  // namespace unmoor
