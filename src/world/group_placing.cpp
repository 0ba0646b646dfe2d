#include "world/group_placing.hpp"

#include "world/actors.hpp"
#include "world/cargo.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/islands.hpp"
#include "world/joints.hpp"
#include "world/overlap.hpp"

namespace unmoor {
namespace {

/// Metres by which a group may be put into something. Physics parts the two gently from that deep.
constexpr double placing_overlap = 0.2;

/// The group, and then all that goes with it.
Result<std::vector<VolumeId>> convoy_of(const World& world, VolumeId leader, const Agent& by) {
    std::vector<VolumeId> convoy{leader};
    std::set<VolumeId> taken{leader};
    for (size_t next = 0; next < convoy.size(); ++next) {
        std::vector<VolumeId> more = cargo_of(world, world.groups.at(convoy[next]), by);
        for (const JointId joint : joints_of(world, convoy[next])) {
            for (const JointEnd& end : world.joints.all.at(joint).record.ends) more.push_back(end.volume);
        }
        for (const VolumeId id : more) {
            if (id == VolumeId::world) return fail("a joint holds it to the world");
            if (taken.insert(id).second) convoy.push_back(id);
        }
    }
    return convoy;
}

Result<> check_room_for(World& world, VolumeId id, const Pose& pose, std::span<const VolumeId> convoy) {
    const WorldBounds bounds = pose.to_world(bounds_of(world.groups.at(id).grid.bounds()));
    if (!is_in_range(bounds.min.xyz) || !is_in_range(bounds.max.xyz) || !world_limits.overlaps(cells_of(bounds))) {
        return fail("that is outside the world");
    }
    UNMOOR_TRY(readable(world, VolumeId::world, cells_of(bounds).grown(8).clipped(world_limits)));
    UNMOOR_TRY(load_islands_over(world, bounds));
    for (const NamedVolume& other : volumes_near(world, bounds)) {
        if (std::ranges::count(convoy, other.id) > 0) continue;
        if (find_overlap(world.groups.at(id).grid, pose, *other.volume, other.volume->pose(), placing_overlap)) {
            return fail("there is no room for it there");
        }
    }
    return {};
}

}  // namespace

Result<> place_group(World& world, VolumeId id, const Pose& pose, const Velocity& velocity, const Agent& by) {
    UNMOOR_LET(convoy, convoy_of(world, id, by));
    const Pose before = world.groups.at(id).record.pose;
    const WorldPos center = pose.to_world(world.groups.at(id).mass.center);
    const Quat turn = pose.rotation * glm::conjugate(before.rotation);
    std::vector<Pose> poses;
    poses.reserve(convoy.size());
    for (const VolumeId each : convoy) {
        const Pose& own = world.groups.at(each).record.pose;
        poses.push_back({pose.to_world(before.to_grid(own.origin)), glm::normalize(turn * own.rotation)});
        UNMOOR_TRY(check_room_for(world, each, poses.back(), convoy));
    }
    for (size_t index = 0; index < convoy.size(); ++index) {
        Group& group = world.groups.at(convoy[index]);
        const double yaw = heading_of(poses[index].rotation) - heading_of(group.record.pose.rotation);
        const Vec3 arm = poses[index].to_world(group.mass.center) - center;
        move_group(world, group, poses[index], {velocity.linear + glm::cross(velocity.spin, arm), velocity.spin});
        // The jump is no blow to its riders, and it is sent to clients even if it is put down at rest.
        group.earlier_velocity = group.record.velocity;
        group.record.calm_ticks = 0;
        world.space.wake(group.body);
        for (const ActorId rider : riders_of(world, convoy[index])) {
            Actor& actor = *world.find_actor(rider);
            if (!actor.is_player()) actor.record.look.yaw += yaw;
            ++actor.placement;
            entity_changed(actor);
        }
    }
    return {};
}

}  // namespace unmoor
