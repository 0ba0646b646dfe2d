#include "world/cargo.hpp"

#include "voxel/raycast.hpp"
#include "world/access.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"
#include "world/overlap.hpp"

namespace unmoor {
namespace {

/// A group lies on another if it would be inside it after dropping this far (m), or by its clearance if that is more.
constexpr double resting_gap = 0.3;

/// Ropes, springs and gears do not count.
bool is_mounted_on(const World& world, const Group& group, VolumeId base) {
    return std::ranges::any_of(joints_of(world, group.record.id), [&](JointId id) {
        const JointRecord& joint = world.joints.all.at(id).record;
        return !is_line(joint.settings.kind) && joint.settings.kind != physics::JointKind::gear &&
               (joint.ends[0].volume == base || joint.ends[1].volume == base);
    });
}

bool is_over(const Group& group, const Group& base) {
    const GridPos center = base.record.pose.to_grid(group.center());
    const Vec3 down = glm::conjugate(base.record.pose.rotation) * Vec3(0, -1, 0);
    const double reach = group.center().xyz.y - base.grid.world_bounds().min.xyz.y;
    // The middle of a crate may lie over a gap between two beams.
    return std::ranges::any_of(
        std::array{Vec3(0.0), Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}, [&](Vec3 side) {
            return cast_in({base.record.id, &base.grid}, center + side * 0.6, down, reach, &Geometry::collision)
                .has_value();
        });
}

}  // namespace

bool lies_on(const World& world, const Group& group, const Group& base) {
    if (base.grid.pool_at(cell_of(base.record.pose.to_grid(group.center())))) return true;
    // One that floats alongside bears its own weight, however it leans on the other.
    const GroupFacts facts = facts_of(world, group);
    if (facts.floats) return false;
    Pose dropped = group.record.pose;
    dropped.origin.xyz.y -= std::max(facts.clearance, resting_gap);
    return is_over(group, base) && find_overlap(group.grid, dropped, base.grid, base.record.pose, 0.02);
}

std::vector<VolumeId> cargo_of(const World& world, const Group& ship, const Agent& by) {
    std::vector<VolumeId> carriers{ship.record.id};
    std::set<VolumeId> taken{ship.record.id};
    const WorldBounds aboard = ship.grid.world_bounds().grown(1.0);
    for (size_t next = 0; next < carriers.size(); ++next) {
        const Group& base = world.groups.at(carriers[next]);
        for (const VolumeId id : world.group_index.near(base.grid.world_bounds().grown(1.0))) {
            const Group& other = world.groups.at(id);
            if (taken.contains(id) || other.record.driven || other.held ||
                is_mounted_on(world, other, VolumeId::world)) {
                continue;
            }
            const bool is_carried = is_mounted_on(world, other, base.record.id)
                                        ? other.grid.world_bounds().overlaps(aboard)
                                        : lies_on(world, other, base);
            if (!is_carried || !may_change(world, by, id, cell_of(other.mass.center))) continue;
            taken.insert(id);
            carriers.push_back(id);
        }
    }
    carriers.erase(carriers.begin());
    return carriers;
}

void move_group(World& world, Group& group, const Pose& pose, const Velocity& velocity) {
    const VolumeId id = group.record.id;
    const std::vector<JointId> joints = joints_of(world, id);
    for (const JointId joint : joints) world.space.unjoin(world.joints.all.at(joint).link);
    world.space.remove(group.body);
    group.earlier = group.record.pose = pose;
    group.grid.place(pose);
    group.body = world.space.add({.grid = &group.grid, .mass = group.mass, .owner = id});
    refresh_settings(world, group);
    set_velocity(world, group, velocity);
    index_group(world, group, group.grid.world_bounds());
    for (const JointId joint : joints) restore_joint(world, JointRecord(world.joints.all.at(joint).record));
    world.emit(GroupTeleported{group});
}

}  // namespace unmoor
