#include "sim/groups/dynamics.hpp"

#include "sim/groups/buoyancy.hpp"
#include "sim/groups/groups.hpp"

namespace unmoor {
namespace {

constexpr SleepRules sleep_rules;
/// A group that falls this far (m) below the world is gone.
constexpr double void_depth = 256.0;

bool is_calm(const Group& group) {
    const Velocity& velocity = group.record.velocity;
    return glm::length(velocity.linear) < (group.afloat ? sleep_rules.speed_afloat : sleep_rules.speed) &&
           glm::length(velocity.spin) < (group.afloat ? sleep_rules.spin_afloat : sleep_rules.spin);
}

bool is_lost(const Group& group) {
    const Vec3 center = group.center().xyz;
    return !is_in_range(center) || center.y < world_limits.min.y - void_depth - max_group_side / 2.0;
}

}  // namespace

void request_group_terrain(World& world) {
    for (const physics::BodyState& body : world.space.awake_bodies()) {
        for (const SectionPos pos : sections_touching(world.space.ground_needed(world.groups.at(body.owner).body))) {
            if (!world.terrain.find(pos)) world.loader.request(pos, 0);
        }
    }
}

void move_groups(World& world) {
    for (const physics::BodyState& body : world.space.awake_bodies()) {
        Group& group = world.groups.at(body.owner);
        // Something has woken it since its last tick, so its rest starts anew.
        if (group.record.asleep) group.record.calm_ticks = 0;
        float_group(world.terrain, group);
        world.space.set_load(group.body, group.record.load);
        world.space.allow_sleep(group.body, group.record.calm_ticks >= sleep_rules.calm_ticks &&
                                                world.record.tick - group.record.born > sleep_rules.min_age);
    }

    world.moved.clear();
    for (const physics::BodyState& body : world.space.step()) {
        Group& group = world.groups.at(body.owner);
        if (body.waiting) continue;
        group.record.pose = body.pose;
        group.record.velocity = body.velocity;
        group.record.asleep = body.asleep;
        group.record.calm_ticks = is_calm(group) ? std::min(group.record.calm_ticks + 1, sleep_rules.calm_ticks) : 0;
        group.grid.place(body.pose);
        world.unsaved.groups.try_emplace(body.owner);
        if (is_lost(group)) {
            remove_group(world, body.owner);
        } else {
            world.moved.push_back(body.owner);
        }
    }
}

}  // namespace unmoor
