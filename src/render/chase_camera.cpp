#include "render/chase_camera.hpp"

namespace unmoor {
namespace {

/// Metres from the middle of a craft of no size.
constexpr double least_chase_distance = 4.0;
/// The camera is over the craft's top by this share of its distance, and tilts down by this share of the angle to the
/// craft's middle.
constexpr double chase_clearance = 0.1;
constexpr double chase_tilt = 0.85;
/// Behind a craft that is taller (m) than this, the camera stands to the right by a share of the rest.
constexpr double tall_craft = 5.0;
constexpr double chase_offset = 1.15;

}  // namespace

Viewpoint chase_camera(const Client& client, const GroupCopy& craft, Look look, double alpha) {
    const Vec3 size(craft.grid.bounds().size());
    const double distance = least_chase_distance + 0.85 * glm::length(size);
    const double rise = size.y / 2.0 + chase_clearance * distance;
    // A driver who looks up tilts the camera and does not lower it, or the ground or the sea would press it to the
    // hull.
    const Look arm{look.yaw, look.direction().y > 0.0 ? 0.0 : look.pitch};
    const Vec3 right = glm::angleAxis(look.yaw, Vec3(0, 1, 0)) * Vec3(1, 0, 0);
    const Vec3 away =
        Vec3(0.0, rise, 0.0) - arm.direction() * distance + right * (chase_offset * std::max(0.0, size.y - tall_craft));
    // Blocks are where the latest tick has them, so the room is measured from the craft's place in that tick.
    const Vec3 over(0.0, 0.8, 0.0);
    const Vec3 way = glm::normalize(away);
    const double room = client.camera_room(craft.pose_at(1.0).to_world(craft.pivot()) + over, way, glm::length(away));
    look.pitch -= chase_tilt * std::atan(rise / distance) * std::cos(look.pitch);
    return {craft.pose_at(alpha).to_world(craft.pivot()) + over + way * room, look};
}

void keep_fog_off_own_ship(const Client& client, SceneView& view) {
    const auto& groups = client.replica()->groups();
    const auto ship = groups.find(client.frame());
    if (ship == groups.end()) return;
    const GridBounds box = bounds_of(ship->second.grid.bounds());
    const Vec3 furthest = glm::abs(ship->second.pose_at(view.alpha).to_grid(view.eye) - box.center()) + box.half_size();
    const auto reach = static_cast<float>(glm::length(furthest));
    // The terrain is loaded around the player, so a camera that stands back from them has more of it ahead.
    constexpr double share_ahead = 0.7;
    view.fog += static_cast<float>(share_ahead * glm::length(view.eye - client.viewpoint(view.alpha).eye));
    view.fog = glm::max(view.fog, glm::vec2(reach, 1.15F * reach + 8.0F));
}

}  // namespace unmoor
