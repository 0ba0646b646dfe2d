#include "systems/power/motors.hpp"

#include "systems/devices/device.hpp"
#include "systems/power/power.hpp"
#include "world/joint_drives.hpp"

namespace unmoor {
namespace {

/// A motor that runs evenly uses about this share of the torque with which it can start and lift its load.
constexpr double usual_motor_load = 0.25;

double joint_watts(const World& world, const JointRecord& joint) {
    if (joint.reel == 0.0) return usual_motor_load * joint.settings.torque * std::abs(joint.settings.speed);
    const Group* load = world.find_group(joint.ends[joint.ends[0].volume == VolumeId::world ? 1 : 0].volume);
    // The load's own weight pays a rope out.
    if (joint.reel > 0.0 || !load) return 0.0;
    const double weight = load->mass.mass * physics::standard_gravity;
    return -joint.reel * (joint.settings.torque > 0.0 ? std::min(weight, joint.settings.torque) : weight);
}

void power_joint(World& world, JointDriveRequest& request) {
    const JointRecord& joint = request.joint;
    // A block draws for the joint that it works, and only a script gives any other a target.
    if (joint.role == JointRole::device || joint.settings.locks) return;
    // A bearing or a winch is at the second end. Any other motor counts as part of a group that it joins.
    const bool is_in_block = joint.role != JointRole::plain || joint.ends[1].volume != VolumeId::world;
    const JointEnd& end = joint.ends[is_in_block ? 1 : 0];
    const Site block(world, end.volume, end.block.value_or(cell_of(end.anchor.point)));
    if (joint.role != JointRole::plain && device_kind_of(world, block.type())) return;
    request.share *= draw_power(block, joint_watts(world, joint));
}

}  // namespace

void install_motor_power(Registry& registry) {
    registry.listen<JointDriveRequest>(power_joint);
}

}  // namespace unmoor
