#include "base/pose.hpp"

namespace unmoor {
namespace {

Vec3 turned_half_size(const Quat& rotation, Vec3 half) {
    const Mat3 axes = glm::mat3_cast(rotation);
    return glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
}

}  // namespace

[[gnu::flatten]] WorldBounds Pose::to_world(const GridBounds& box) const {
    const WorldPos center = to_world(box.center());
    const Vec3 half = turned_half_size(rotation, box.half_size());
    return {center - half, center + half};
}

GridBounds Pose::to_grid(const WorldBounds& box) const {
    const GridPos center = to_grid(box.center());
    const Vec3 half = turned_half_size(glm::conjugate(rotation), box.half_size());
    return {center - half, center + half};
}

bool is_sound(const Pose& pose) {
    return is_in_range(pose.origin.xyz) && std::abs(glm::length(pose.rotation) - 1.0) < 1e-3;
}

Pose blend(const Pose& a, const Pose& b, GridPos pivot, double t) {
    if (a == b) return a;
    const WorldPos from = a.to_world(pivot);
    const Quat rotation = glm::normalize(glm::slerp(a.rotation, b.rotation, t));
    return {from + (b.to_world(pivot) - from) * t - rotation * pivot.xyz, rotation};
}

Face nearest_face(Vec3 direction) {
    const Vec3 size = glm::abs(direction);
    const int axis = size.y >= size.x && size.y >= size.z ? 1 : size.x >= size.z ? 0 : 2;
    return face_of(axis, direction[axis] >= 0.0);
}

double heading_of(const Quat& rotation) {
    const int upright = axis_of(nearest_face(glm::conjugate(rotation) * Vec3(0, 1, 0)));
    const Vec3 level = rotation * (upright == 0 ? Vec3(0, 1, 0) : Vec3(1, 0, 0));
    return std::atan2(-level.z, level.x);
}

Look Look::along(Vec3 direction) {
    return {std::atan2(-direction.x, -direction.z), std::atan2(direction.y, std::hypot(direction.x, direction.z))};
}

Vec3 Look::direction() const {
    return {-std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

}  // namespace unmoor
