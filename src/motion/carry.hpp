#pragma once

#include "motion/solid.hpp"

namespace unmoor {

/// Limits on how solids move a body that they run into, in metres.
struct CarryRules {
    /// The furthest that a body is pushed to get it out of a solid.
    double max_push = 3.0;
    /// A body that was already deeper than this inside a solid before the solid moved is not pushed.
    double lodged_depth = 0.05;
    /// The furthest that one solid can move against another in a tick. A longer move counts as a teleport.
    double max_stride = 24.0;
};
constexpr CarryRules carry_rules;

/// A box that moves with the solid `frame`, and takes its `Stance` from it.
struct Passenger {
    const Solid& frame;
    /// The box's centre at the start of the tick, and where the frame's motion alone would take it.
    WorldPos earlier;
    WorldPos carried;
    Vec3 half_size;
};

struct Carried {
    WorldPos center;
    /// The solid that the box is still inside, or null.
    const Solid* lodged_in = nullptr;
};

/// Applies one tick of what solids do to a body: it moves with its frame, is swept along by what would have passed
/// through it, and is pushed out of what has moved into it. This is the first half of `step_walker`, and the only half
/// that the server repeats for a player.
Carried carry(const Passenger& body, Solids solids);

}  // namespace unmoor
