#pragma once

#include <optional>

#include "model/player.hpp"
#include "motion/solid.hpp"

namespace unmoor {

/// The size and speeds of a walker, in metres and seconds.
struct WalkRules {
    double width = player_rules.width;
    double height = player_rules.height;
    double walk_speed = 4.317;
    double sprint_factor = 1.3;
    double sneak_factor = 0.3;
    double fly_speed = 10.0;
    double swim_speed = 2.4;
    double gravity = 32.0;
    double jump_speed = 8.5;
    double terminal_speed = 78.4;
    double step_height = 0.6;
    /// The cosine of the steepest slope that can be stood on, 50°.
    double min_ground_normal = 0.6427;
    double ground_acceleration = 60.0;
    double air_acceleration = 16.0;
    /// The walker swims in fluid that is deeper than this.
    double swim_depth = 0.9;
    /// Vertical speeds in fluid: when rising or diving, and with no input.
    double paddle_speed = 3.0;
    double sink_speed = 0.8;
    /// Speeds on a ladder: going up, and the greatest going down.
    double climb_speed = 2.6;
    double slide_speed = 3.0;
    /// The least floor friction that gives the full `ground_acceleration`.
    double firm_friction = 0.6;
    /// An airborne walker keeps moving with a group until it is this far outside the group's bounds.
    double frame_margin = 3.0;
    /// The speed at which a walker works its way out of a solid that it is stuck in.
    double struggle_speed = 4.0;
};

struct WalkInput {
    /// From -1 to 1.
    double forward = 0.0;
    double right = 0.0;
    /// When flying or swimming, `jump` rises and `sneak` sinks.
    bool jump = false;
    bool sneak = false;
    bool sprint = false;
    /// The velocity (m/s) that a creature wants which swims or flies freely. It then neither walks nor falls, and gains
    /// that velocity at `ground_acceleration`.
    std::optional<Vec3> glide;
};

/// A box that walks, jumps, swims and flies among solids.
struct Walker {
    Footing footing;
    /// Where `footing` was in the world at the end of the last step.
    WorldPos feet;
    /// Relative to the frame, in the world's axes.
    Vec3 velocity{0.0};
    Look look;
    bool grounded = false;
    bool flying = false;
    /// If true, the walker flies through everything, in the world's frame.
    bool noclip = false;
    bool swimming = false;
    /// True if the walker ran into a wall in the last step.
    bool blocked = false;
};

/// What a step does to solids other than the terrain.
struct WalkerEvents {
    struct Push {
        VolumeId solid{};
        /// The walking direction, as a horizontal unit vector.
        Vec3 direction{0.0};
    };
    /// Set if the walker ran into a solid that it does not ride.
    std::optional<Push> push;
    /// The speed (m/s) at which the walker came down on the solid that it now stands on. It is 0 unless it has just
    /// landed.
    double landing_speed = 0.0;
};

/// Advances a walker by one tick, in two halves: `carry` applies what solids do to it, and then it makes its own move.
/// The walker is carried and turned by the solid that it last stood on, also through a jump. Its box turns and leans
/// with that solid too; see `Stance`.
WalkerEvents step_walker(Walker& walker, const WalkInput& input, Solids solids, const WalkRules& rules = {});

}  // namespace unmoor
