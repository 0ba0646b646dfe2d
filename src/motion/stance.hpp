#pragma once

#include "motion/solid.hpp"

namespace unmoor {

/// How a body stands on the solid that it moves with. Its soles are level, and it is turned to the solid's heading.
/// Against that solid's own boxes it also leans as the walls do, so that a doorway or a hatch is as wide at any heel.
struct Stance {
    /// About the world's y.
    double heading = 0.0;
    VolumeId frame = VolumeId::world;
    /// Where a metre of its height leads, against the frame.
    Vec3 spine{0.0, 1.0, 0.0};
    /// How far (m) the middle of the box that is tested lies over the feet.
    double middle = 0.0;

    /// The way along its spine, of length 1.
    Vec3 up() const { return glm::normalize(spine); }
    /// From where that middle would be if it were upright, to where it is.
    Vec3 sway() const { return (spine - Vec3(0, 1, 0)) * middle; }
    WorldBounds swayed(const WorldBounds& body) const { return {body.min + sway(), body.max + sway()}; }
};

/// For a whole body on a frame that is turned by `rotation`. It leans with the frame up to 30°, and less again beyond
/// that, until at 40° it is upright.
Stance stance_on(VolumeId frame, const Quat& rotation, Vec3 half_size);
inline Stance stance_on(const Solid& frame, Vec3 half_size) {
    return stance_on(frame.id(), frame.pose().rotation, half_size);
}

/// Where the eyes of a player are who stands on a frame: straight over the feet, unless a wall of the frame leans
/// there.
WorldPos eye_clear_of(const Solid& frame, WorldPos feet);

}  // namespace unmoor
