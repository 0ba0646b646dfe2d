#pragma once

#include "motion/solid.hpp"

namespace unmoor {

/// How solids move a body that they run into. Metres.
struct CarryRules {
    /// The longest way out.
    double max_push = 3.0;
    /// A body that was further inside a solid than this before it moved is left alone.
    double lodged_depth = 0.05;
    /// No solid moves further against another in a tick. One that seems to has been put there.
    double max_stride = 24.0;
};
constexpr CarryRules carry_rules;

/// A box that takes its `Stance` from the solid that it moves with.
struct Passenger {
    const Solid& frame;
    /// Its middle at the start of the tick, and where the frame alone would take that.
    WorldPos earlier;
    WorldPos carried;
    Vec3 half_size;
};

struct Carried {
    WorldPos center;
    /// The solid that it is still inside, if any.
    const Solid* lodged_in = nullptr;
};

/// All that happens to a body in a tick without its own doing: it moves with its frame, is swept along by what would
/// have passed through it, and is pushed out of what has moved into it.
Carried carry(const Passenger& body, Solids solids);

}  // namespace unmoor
