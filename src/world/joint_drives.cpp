#include "world/joint_drives.hpp"

#include "world/joints.hpp"

namespace unmoor {
namespace {

/// A hinge reaches its speed in this many seconds, and gathers speed at no less than so many rad/s².
constexpr double hinge_run_up = 0.4;
constexpr double least_hinge_acceleration = 0.5;
/// Metres or radians from the target at which a drive hands over to its lock.
constexpr double arrival_distance = 1e-3;
/// A joint that makes less than this share of its speed for so many ticks has stalled.
constexpr double stalled_share = 0.1;
constexpr u32 ticks_to_stall = 10;
/// One that is thrown back by more than so many ticks of its speed starts again from there.
constexpr double chatter_ticks = 3.0;
/// In each tick, the effort that is noted moves this share of the way to the present one.
constexpr double effort_smoothing = 0.3;

}  // namespace

double travel_of(const World& world, const JointRecord& joint) {
    const auto& [first, second] = joint.ends;
    if (joint.settings.kind == physics::JointKind::hinge) return joint.settings.unwrapped(angle_of(world, joint));
    const Vec3 apart = position_of(world, first) - position_of(world, second);
    if (joint.settings.kind != physics::JointKind::slider) return glm::length(apart);
    return glm::dot(apart, world.pose_of(second.volume).rotation * second.anchor.axis);
}

void aim_joint(const World& world, JointRecord& joint, double target, double speed) {
    physics::JointSettings& settings = joint.settings;
    if (!settings.locks) {
        settings.rest = travel_of(world, joint);
        settings.speed = 0.0;
    }
    settings.is_guided = settings.locks = true;
    const auto [least, most] = settings.limits();
    joint.target = settings.has_limits() ? std::clamp(target, least, most) : settings.unwrapped(target);
    joint.top_speed = speed;
    if (settings.kind == physics::JointKind::slider) {
        joint.acceleration = slider_acceleration;
    } else if (speed > 0.0 || joint.acceleration == 0.0) {
        joint.acceleration = std::max(speed / hinge_run_up, least_hinge_acceleration);
    }
}

void release_joint(JointRecord& joint) {
    joint.settings.locks = false;
    joint.settings.speed = joint.settings.torque = joint.top_speed = 0.0;
}

double ample_force(const World& world, const JointRecord& joint) {
    // It leaves room for a load of twice the group's own weight.
    constexpr double margin = 3.0;
    const JointEnd& end = joint.ends[joint.ends[0].volume == VolumeId::world ? 1 : 0];
    const Group& group = world.groups.at(end.volume);
    const double weight = margin * group.mass.mass * physics::standard_gravity;
    if (joint.settings.kind == physics::JointKind::slider) return weight;
    const GridBounds box = bounds_of(group.grid.bounds());
    return weight * glm::length(glm::abs(box.center() - end.anchor.point) + box.half_size());
}

bool is_seeking(const JointRecord& joint) {
    return joint.settings.locks &&
           (joint.settings.speed != 0.0 || (joint.top_speed > 0.0 && joint.settings.rest != joint.target));
}

bool is_stalled(const JointRecord& joint) {
    return joint.stalled_ticks >= ticks_to_stall && joint.power > 0.0 &&
           (joint.reel != 0.0 || joint.settings.speed != 0.0);
}

void steer_joint(const World& world, JointRecord& joint) {
    physics::JointSettings& settings = joint.settings;
    const double travel = travel_of(world, joint);
    const double way = settings.way_between(travel, joint.target);
    const double step = joint.acceleration * tick_seconds;
    if (std::abs(way) < arrival_distance && std::abs(settings.speed) <= step) {
        settings.speed = 0.0;
        settings.rest = joint.target;
        return;
    }
    // The fastest from which it can still stop in whole ticks, and that does not pass the target in this one.
    const double stoppable = std::sqrt(step * step / 4.0 + 2.0 * joint.acceleration * std::abs(way)) - step / 2.0;
    const double pace = std::min({joint.top_speed * joint.power, stoppable, std::abs(way) / tick_seconds});
    if (settings.speed != 0.0) settings.rest = travel;
    // What has stalled has no speed to lose.
    if (is_stalled(joint) && settings.speed * way * pace <= 0.0) settings.speed = 0.0;
    settings.speed = std::clamp(std::copysign(pace, way), settings.speed - step, settings.speed + step) + 0.0;
}

void measure_joints(World& world) {
    for (const JointId id : world.joints.running) {
        LiveJoint& live = world.joints.all.at(id);
        JointRecord& joint = live.record;
        const bool is_winch = joint.settings.kind == physics::JointKind::rope;
        const double sense = !is_winch && joint.ends[0].volume == VolumeId::world ? -1.0 : 1.0;
        joint.effort += (sense * world.space.joint_effort(live.link) - joint.effort) * effort_smoothing;
        const double travel = is_winch ? joint.settings.length : travel_of(world, joint);
        const double made = joint.settings.way_between(joint.travel, travel);
        const double asked =
            (is_winch ? joint.reel : joint.settings.speed) * (joint.settings.locks ? 1.0 : joint.power) * tick_seconds;
        const bool lags = made * asked < stalled_share * asked * asked * (joint.stalled_ticks + 1.0);
        // What chatters against an obstacle is judged from the furthest that it has come.
        if (!lags || made * asked < -chatter_ticks * asked * asked) joint.travel = travel;
        joint.stalled_ticks = lags ? std::min(joint.stalled_ticks + 1, ticks_to_stall) : 0;
    }
}

}  // namespace unmoor
