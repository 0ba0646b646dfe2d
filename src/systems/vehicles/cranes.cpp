#include "systems/vehicles/cranes.hpp"

#include "systems/machines/joint_devices.hpp"
#include "systems/machines/machines.hpp"
#include "systems/machines/winch_signals.hpp"
#include "systems/vehicles/craft.hpp"
#include "world/actors.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"
#include "world/site.hpp"

namespace unmoor {

namespace {

/// A driver turns a bearing at this share of its speed, and takes this share out of a load's swing in each tick.
constexpr double driven_share = 0.5;
constexpr double steadying = 0.04;

}  // namespace

bool has_machinery(const World& world, const Group& group) {
    return (group.find<Craft>() && group.find<Craft>()->has(vehicle_part::winch)) ||
           std::ranges::any_of(joints_of(world, group.record.id), [&](JointId id) {
               const JointRecord& joint = world.joints.all.at(id).record;
               return joint.role == JointRole::bearing && joint.ends[0].volume == group.record.id;
           });
}

void work_machinery(World& world, const Group& group, const DriverInput& controls) {
    for (const JointId id : joints_of(world, group.record.id)) {
        JointRecord joint = world.joints.all.at(id).record;
        const bool is_first = joint.ends[0].volume == group.record.id;
        const Site block(world, joint.ends[1].volume, joint.ends[1].block.value_or(Cell()));
        if (joint.role == JointRole::bearing && is_first && !follows_wires(block) &&
            (controls.right != 0.0F || joint.settings.speed != 0.0)) {
            const bool hangs = (group.record.pose.rotation * joint.ends[0].anchor.axis).y < -0.5;
            set_turning(world, joint, controls.right * driven_share * (hangs ? 1.0 : -1.0));
        } else if (joint.role == JointRole::winch && !is_first) {
            if (Group* load = world.find_group(joint.ends[0].volume); load && !load->record.asleep) {
                const Vec3 swing =
                    (load->record.velocity.linear - group.velocity_at(position_of(world, joint.ends[1]))) *
                    Vec3(1, 0, 1);
                if (glm::length(swing) > 0.05) {
                    apply_impulse(world, *load, swing * (-steadying * std::min(load->mass.mass, group.mass.mass)),
                                  load->center());
                }
            }
            if ((controls.forward == 0.0F && joint.reel == 0.0) || follows_wires(block)) continue;
            joint.reel = -speed_of_winch(block) * controls.forward;
            change_joint(world, joint);
        }
    }
}

void toggle_winches(World& world, const Group& group, const Actor& driver) {
    for (const VehiclePart& part :
         group.find<Craft>() ? group.find<Craft>()->of(vehicle_part::winch) : std::span<const VehiclePart>()) {
        const Site winch(world, group.record.id, part.cell, driver.agent());
        if (const std::optional<JointRecord> rope = joint_at(winch, JointRole::winch)) {
            remove_joint(world, rope->id);
        } else if (const Result<> hooked = hook_load(winch); !hooked) {
            tell(world, driver, hooked.error().message);
        }
    }
}

}  // namespace unmoor
