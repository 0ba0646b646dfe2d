#include "systems/coupling/body_pair.hpp"

#include "world/groups.hpp"

namespace unmoor {

BodyPair::BodyPair(World& world, VolumeId first, VolumeId second, WorldPos point)
    : world_(world), sides_{Side{first}, Side{second}} {
    for (Side& side : sides_) {
        const Group* group = std::as_const(world).find_group(side.volume);
        if (!group) continue;
        side.arm = point - group->center();
        side.velocity = group->record.velocity;
        if (group->record.driven || !group->grid.has_body()) continue;
        side.inverse_mass = 1.0 / group->mass.mass;
        side.inverse_inertia = glm::inverse(group->world_inertia());
    }
}

Vec3 BodyPair::velocity() const {
    const auto at_point = [](const Side& side) {
        return side.velocity.linear + glm::cross(side.velocity.spin, side.arm);
    };
    return at_point(sides_[0]) - at_point(sides_[1]);
}

Mat3 BodyPair::response() const {
    Mat3 sum(0.0);
    for (const Side& side : sides_) {
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 unit = Mat3(1.0)[axis];
            sum[axis] +=
                unit * side.inverse_mass + glm::cross(side.inverse_inertia * glm::cross(side.arm, unit), side.arm);
        }
    }
    return sum;
}

Vec3 BodyPair::impulse_for(Vec3 change) const {
    return glm::inverse(response()) * change;
}

Vec3 BodyPair::twist_for(Vec3 change) const {
    return glm::inverse(sides_[0].inverse_inertia + sides_[1].inverse_inertia) * change;
}

void BodyPair::push(Vec3 impulse) {
    for (Side& side : sides_) {
        side.velocity.linear += impulse * side.inverse_mass;
        side.velocity.spin += side.inverse_inertia * glm::cross(side.arm, impulse);
        impulse = -impulse;
    }
}

void BodyPair::twist(Vec3 impulse) {
    sides_[0].velocity.spin += sides_[0].inverse_inertia * impulse;
    sides_[1].velocity.spin -= sides_[1].inverse_inertia * impulse;
}

void BodyPair::apply() {
    if (world_.record.rules[rule::paused] != 0) return;
    for (const Side& side : sides_) {
        if (side.inverse_mass > 0.0) set_velocity(world_, world_.groups.at(side.volume), side.velocity);
    }
}

}  // namespace unmoor
