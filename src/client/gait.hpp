#pragma once

#include "base/types.hpp"
#include "model/player.hpp"

namespace unmoor {

/// Follows a walker's feet, for the swing of its legs and the sound of its steps.
struct Gait {
    /// Metres for each step.
    static constexpr double stride = 1.9;

    /// The distance walked (m), and the smoothed speed (m/s).
    double walked = 0.0;
    double pace = 0.0;

    /// Call it once in each tick. Returns whether a foot came down.
    bool advance(const Footing& from, const Footing& to) {
        const Vec3 moved = from.frame == to.frame ? to.feet - from.feet : Vec3(0.0);
        const double metres = std::hypot(moved.x, moved.z);
        pace = glm::mix(pace, metres / tick_seconds, 0.4);
        walked += metres;
        return std::floor(walked / stride) != std::floor((walked - metres) / stride);
    }
    /// The angle (radians) of a leg, a fraction `alpha` of the way through the latest tick. Short legs swing faster.
    float swing(double alpha, double height) const {
        const double radians_per_metre = height > 1.5 ? 2.0 : 4.5;
        return static_cast<float>(std::sin((walked + pace * (alpha - 1.0) * tick_seconds) * radians_per_metre) *
                                  std::min(0.75, pace * 0.5));
    }
};

}  // namespace unmoor
