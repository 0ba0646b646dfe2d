#include "world/actor_motion.hpp"

#include "world/actors.hpp"
#include "world/pushing.hpp"
#include "world/sea_query.hpp"

namespace unmoor {

const Pose& earlier_pose(const World& world, const Group& group) {
    return group.moved_at == world.record.tick && group.moved_at != 0 ? group.earlier : group.record.pose;
}

double stride_of(const World& world, const Group& group) {
    const Pose& before = earlier_pose(world, group);
    const Pose& now = group.record.pose;
    if (before == now) return 0.0;
    const GridBounds box = bounds_of(group.grid.bounds());
    const Quat turn = now.rotation * glm::conjugate(before.rotation);
    return glm::length(now.to_world(box.center()) - before.to_world(box.center())) +
           2.0 * glm::length(Vec3(turn.x, turn.y, turn.z)) * glm::length(box.half_size());
}

void measure_strides(World& world) {
    world.longest_stride = 0.0;
    for (const VolumeId id : world.moved) {
        world.longest_stride = std::max(world.longest_stride, stride_of(world, world.groups.at(id)));
    }
}

Surroundings surroundings_of(const World& world, const Footing& footing, double reach) {
    const WorldPos feet = world.position_of(footing);
    const auto frame = world.groups.find(footing.frame);
    Surroundings around;
    around.add({VolumeId::world, &world.terrain}, Pose());
    WorldBounds near = WorldBounds{feet, feet}.grown(reach);
    if (frame != world.groups.end()) {
        const Pose& before = earlier_pose(world, frame->second);
        around.add({footing.frame, &frame->second.grid}, before);
        near = near.swept(before.to_world(footing.feet) - feet);
    }
    for (const VolumeId id : world.group_index.near(near.grown(world.longest_stride))) {
        const Group& group = world.groups.at(id);
        if (id != footing.frame && group.grid.world_bounds().grown(stride_of(world, group)).overlaps(near)) {
            around.add({id, &group.grid}, earlier_pose(world, group));
        }
    }
    return around;
}

double move_entity(World& world, Actor& entity, const Surroundings& around, const WalkInput& input, WalkRules rules) {
    ActorRecord& record = entity.record;
    const CreatureType& type = (*world.content)[record.kind];
    rules.width = type.width;
    rules.height = type.height;
    rules.walk_speed = type.speed;
    const Solid& frame = solid_or_terrain(around.solids, record.footing.frame);
    Walker walker{record.footing, frame.earlier().to_world(record.footing.feet), record.velocity, record.look,
                  entity.grounded};
    walker.blocked = entity.blocked;
    const WalkerEvents footfall =
        is_sea_rough_near(world, walker.feet.xyz.y, 0.0)
            ? step_walker(walker, input, SeaSolid(world.terrain, sea_of(world)).among(around.solids), rules)
            : step_walker(walker, input, around.solids, rules);

    const Vec3 moved = walker.feet - position_of(world, entity);
    if (glm::length(moved) > 1e-6 || walker.footing.frame != record.footing.frame) entity_changed(entity);
    set_footing(world, entity, walker.footing);
    record.velocity = glm::clamp(walker.velocity, -max_entity_speed / 2.0, max_entity_speed / 2.0);
    record.look = walker.look;
    entity.grounded = walker.grounded;
    entity.blocked = walker.blocked;
    entity.swimming = walker.swimming;
    pass_on_footfall(world, entity, footfall);
    return -moved.y;
}

}  // namespace unmoor
