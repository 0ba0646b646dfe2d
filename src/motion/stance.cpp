#include "motion/stance.hpp"

#include <numbers>

#include "model/player.hpp"
#include "motion/obstacles.hpp"

namespace unmoor {
namespace {

/// Angles of heel, in radians. From `no_more_lean` on, another side of the frame can be stood on too.
constexpr double fullest_lean = std::numbers::pi / 6.0;
constexpr double no_more_lean = std::numbers::pi * 2.0 / 9.0;
/// The eyes keep this far (m) from a wall.
constexpr Vec3 eye_room(0.2, 0.02, 0.2);

}  // namespace

Stance stance_on(VolumeId frame, const Quat& rotation, Vec3 half_size) {
    Stance stance{.heading = heading_of(rotation), .frame = frame, .middle = half_size.y};
    const Vec3 mast = rotation * Vec3(offset_of(nearest_face(glm::conjugate(rotation) * Vec3(0, 1, 0))));
    const double off = std::hypot(mast.x, mast.z);
    const double heel = std::atan2(off, mast.y);
    if (off < 1e-9 || heel >= no_more_lean) return stance;
    const double lean = std::min(heel, fullest_lean * (no_more_lean - heel) / (no_more_lean - fullest_lean));
    const Vec3 way = Vec3(mast.x, 0.0, mast.z) * (std::sin(lean) / off) + Vec3(0.0, std::cos(lean), 0.0);
    // Level soles and a level crown take up headroom on a slanted deck, which the spine gives back.
    const Vec3 seen = glm::abs(glm::angleAxis(-stance.heading, Vec3(0, 1, 0)) * way);
    stance.spine = way * std::max(0.5, 1.0 - (seen.x * half_size.x + seen.z * half_size.z) / half_size.y);
    return stance;
}

WorldPos eye_clear_of(const Solid& frame, WorldPos feet) {
    const WorldPos upright = eye_above(feet);
    if (frame.id() == VolumeId::world) return upright;
    Stance stance = stance_on(frame, player_bounds(feet).half_size());
    const WorldPos leaning = feet + stance.spine * player_rules.eye_height;
    stance.middle = 0.0;
    const Obstacles walls(std::array{&frame}, eye_room, stance, WorldBounds{leaning, leaning}.swept(upright - leaning));
    const std::optional<Obstacles::Hit> hit = walls.sweep(leaning, upright - leaning);
    return hit ? leaning + (upright - leaning) * hit->fraction : upright;
}

}  // namespace unmoor
