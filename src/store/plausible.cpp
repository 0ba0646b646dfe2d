#include "store/plausible.hpp"

#include "voxel/grid.hpp"

namespace unmoor {
namespace {

/// No number in it is so large that counting on or squaring it would overflow.
template <class T>
bool is_tame(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
        return std::abs(value) < 1e18;
    } else if constexpr (std::is_same_v<T, i32>) {
        return value > -2'147'000'000 && value < 2'147'000'000;
    } else if constexpr (std::is_same_v<T, i64>) {
        return value > -(i64{1} << 62U) && value < i64{1} << 62U;
    } else if constexpr (Scalar<T> || std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
        return true;
    } else if constexpr (requires { value.has_value(); }) {
        return !value || is_tame(*value);
    } else if constexpr (requires { value.data(); }) {
        return std::ranges::all_of(value, [](const auto& item) { return is_tame(item); });
    } else {
        return std::apply([](const auto&... field) { return (is_tame(field) && ...); }, fields_of(value));
    }
}

bool is_in_grid(GridPos point) {
    return bounds_of(Grid::limits).grown(1e5).contains(point);
}

bool is_within(double value, double low, double high) {
    return value >= low && value <= high;
}

bool is_plausible(const Trim& trim) {
    return is_within(trim.density_scale, 1e-12, 1e9) && is_within(trim.ballast_mass, -1.0, 1e16) &&
           is_in_grid(trim.ballast.min) && is_in_grid(trim.ballast.max) && is_in_range(trim.bilge_center.xyz);
}

bool is_plausible(const Steering& steering) {
    const Face ahead = steering.ahead.value_or(Face::north);
    const Orders& controls = steering.controls;
    const auto is_share = [](double share) { return std::abs(share) <= 2.0; };
    return is_tame(steering) && raw(ahead) < all_faces.size() && axis_of(ahead) != 1 &&
           std::ranges::all_of(
               std::array<double, 5>{controls.forward, controls.right, controls.up, steering.stance, steering.flooded},
               is_share);
}

}  // namespace

bool is_plausible(const WorldRecord& world) {
    // No claim or ship is this wide.
    const auto is_small = [](const CellBox& box) {
        return world_limits.grown(4096).contains(box) && !box.empty() && std::max(box.size().x, box.size().z) <= 4096;
    };
    return raw(world.weather) < weather_names.size() && std::ranges::all_of(world.claims, is_small, &Claim::lines) &&
           std::ranges::all_of(world.moorings, is_small, &Mooring::box) &&
           world_limits.contains(world.spawn.value_or(Cell()));
}

bool is_plausible(const GroupRecord& group) {
    const auto is_aboard = [](const Flood& flood) {
        return Grid::limits.contains(flood.first_cell) && Grid::limits.contains(flood.last_cell) &&
               is_in_range(flood.surface.xyz);
    };
    return is_tame(group) && group.id != VolumeId::world && group.proof <= Proof::proven && is_sound(group.pose) &&
           glm::length(group.velocity.linear) < 1e4 && glm::length(group.velocity.spin) < 1e4 &&
           is_plausible(group.trim) && is_plausible(group.steering) && std::ranges::all_of(group.floods, is_aboard);
}

bool is_plausible(const PlayerRecord& player) {
    return is_tame(player.health) && is_tame(player.hunger) && is_tame(player.seat) &&
           player.inventory.selected < Inventory::hotbar_size && is_in_range(player.footing.feet.xyz) &&
           (!player.bed || is_in_range(player.bed->feet.xyz));
}

bool is_plausible(const EntityRecord& entity) {
    return is_tame(entity) && entity.flight <= Flight::returning &&
           std::abs(glm::length(entity.heading) - 1.0) <= 1e-3 && is_in_range(entity.footing.feet.xyz) &&
           glm::length(entity.velocity) <= max_entity_speed;
}

bool is_plausible(const JointRecord& joint) {
    const physics::JointSettings& settings = joint.settings;
    const auto is_fixed = [](const JointEnd& end) {
        const physics::Anchor& anchor = end.anchor;
        return is_in_range(anchor.point.xyz) &&
               std::abs(glm::length(glm::cross(anchor.axis, anchor.normal)) - 1.0) < 1e-3;
    };
    return is_tame(joint) && settings.kind <= physics::JointKind::spring && joint.role <= JointRole::anchor &&
           joint.ends[0].volume != joint.ends[1].volume && settings.length >= 0.0 && settings.least_angle <= 0.0 &&
           settings.most_angle >= 0.0 && std::ranges::all_of(joint.ends, is_fixed);
}

}  // namespace unmoor
