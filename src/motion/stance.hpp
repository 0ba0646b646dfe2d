#pragma once

#include "motion/solid.hpp"

namespace unmoor {

/// The orientation of a body's box on the solid that it moves with (its frame). The soles stay level, and the box turns
/// to the frame's heading. Against the frame's own boxes it is also sheared to lean with the walls, so that a doorway
/// or a hatch is equally wide at any heel.
struct Stance {
    /// Radians about the world's y axis.
    double heading = 0.0;
    VolumeId frame = VolumeId::world;
    /// The offset that one metre of the body's height covers, when it is tested against the frame.
    Vec3 spine{0.0, 1.0, 0.0};
    /// The height (m) of the tested box's centre above the feet.
    double middle = 0.0;

    /// The unit vector along `spine`.
    Vec3 up() const { return glm::normalize(spine); }
    /// The offset of the box's centre from where it would be if the body were upright.
    Vec3 sway() const { return (spine - Vec3(0, 1, 0)) * middle; }
    WorldBounds swayed(const WorldBounds& body) const { return {body.min + sway(), body.max + sway()}; }
};

/// Returns the stance of a whole body on a frame that is turned by `rotation`. The body leans with the frame up to 30°,
/// and less again beyond that, until at 40° it is upright.
Stance stance_on(VolumeId frame, const Quat& rotation, Vec3 half_size);
inline Stance stance_on(const Solid& frame, Vec3 half_size) {
    return stance_on(frame.id(), frame.pose().rotation, half_size);
}

/// Returns the eye position of a player who stands on `frame`: straight above the feet, unless a leaning wall of the
/// frame is in the way.
WorldPos eye_clear_of(const Solid& frame, WorldPos feet);

}  // namespace unmoor
