#include "client/free_camera.hpp"

#include <numbers>

namespace unmoor {
namespace {

/// m/s, and the factor for sprinting.
constexpr double free_camera_speed = 8.0;
constexpr double free_camera_boost = 3.0;
/// Keeps the corners of the view out of walls (m).
constexpr double free_camera_clearance = 0.2;

}  // namespace

void FreeCamera::turn(double yaw, double pitch) {
    constexpr double steepest = std::numbers::pi / 2.0 - 1e-4;
    look_ = {std::remainder(look_.yaw + yaw, 2.0 * std::numbers::pi),
             std::clamp(look_.pitch + pitch, -steepest, steepest)};
}

void FreeCamera::fly(const WalkInput& input, double seconds) {
    const Vec3 wish = glm::angleAxis(look_.yaw, Vec3(0, 1, 0)) *
                      Vec3(input.right, (input.jump ? 1.0 : 0.0) - (input.sneak ? 1.0 : 0.0), -input.forward);
    const double speed = free_camera_speed * (input.sprint ? free_camera_boost : 1.0);
    offset_ += wish / std::max(1.0, glm::length(wish)) * (speed * seconds);
    const double distance = glm::length(offset_);
    if (distance < 1e-6) return;
    const Vec3 direction = offset_ / distance;
    // Terrain is sent only around the player.
    offset_ = direction * (client_.rights().noclip ? std::min<double>(distance, client_.view_distance())
                                                   : sight_along(direction, std::min(distance, leash)));
}

double FreeCamera::sight_along(Vec3 direction, double most) const {
    const Replica& replica = *client_.replica();
    const WorldPos eye = client_.viewpoint(1.0).eye;
    std::vector<NamedVolume> volumes{{VolumeId::world, &replica.world()}};
    for (const auto& [id, group] : replica.groups()) {
        // A driver's camera passes through their own craft, as the chase camera does.
        const bool is_driven = client_.is_driving() && id == client_.frame();
        if (!is_driven && group.grid.world_bounds().distance_to(eye) <= most + 1.0) {
            volumes.push_back({id, &group.grid});
        }
    }
    for (const Face face : all_faces) {
        const WorldPos from = eye + Vec3(offset_of(face)) * (free_camera_clearance / 2.0);
        if (const auto hit = cast_ray(volumes, from, direction, most + free_camera_clearance, &Geometry::collision)) {
            most = std::clamp(hit->distance - free_camera_clearance, 0.0, most);
        }
    }
    return most;
}

}  // namespace unmoor
