#include "server/craft_replication.hpp"

#include <set>
#include "server/event_queue.hpp"
#include "systems/vehicles/craft.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

void send_gear(const Group& group, ByteWriter& packet) {
    protocol::write(packet, group.find<Craft>() ? protocol::GearData{group.record.id, group.find<Craft>()->ahead,
                                                                     group.find<Craft>()->gear}
                                                : protocol::GearData{group.record.id});
}

template <class Ids>
void send_joints(const World& world, const Ids& ids, const std::set<VolumeId>& known, ByteWriter& packet) {
    const auto is_known = [&](const JointEnd& end) {
        return end.volume == VolumeId::world || known.contains(end.volume);
    };
    protocol::Joints message;
    for (const JointId id : ids) {
        const auto joint = world.joints.all.find(id);
        const bool is_seen = joint != world.joints.all.end() && joint->second.record.role != JointRole::fracture &&
                             std::ranges::all_of(joint->second.record.ends, is_known);
        is_seen ? message.changed.push_back(view_of(joint->second.record)) : message.gone.push_back(id);
    }
    if (!ids.empty()) protocol::write(packet, message);
}

}  // namespace

void send_joints_and_gear(const World& world, const Group& group, const std::set<VolumeId>& known, ByteWriter& packet) {
    if (group.find<Craft>() && !group.find<Craft>()->gear.empty()) send_gear(group, packet);
    send_joints(world, joints_of(world, group.record.id), known, packet);
}

void send_joint_and_gear_changes(const World& world, const std::set<VolumeId>& known, ByteWriter& packet) {
    std::set<JointId> joints;
    std::set<VolumeId> geared;
    for (const Event& event : queued_events(world)) {
        if (const auto* change = std::get_if<GearChanged>(&event); change && known.contains(change->group)) {
            geared.insert(change->group);
        }
        const auto* change = std::get_if<JointChanged>(&event);
        if (change && (known.contains(change->volumes[0]) || known.contains(change->volumes[1]))) {
            joints.insert(change->joint);
        }
    }
    for (const VolumeId id : geared) send_gear(world.groups.at(id), packet);
    send_joints(world, joints, known, packet);
}

}  // namespace unmoor
