#include "world/dynamics.hpp"

#include "world/events.hpp"
#include "world/group_hooks.hpp"
#include "world/groups.hpp"
#include "world/impacts.hpp"
#include "world/joint_drives.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

constexpr SleepRules sleep_rules;
/// Where terrain takes time to arrive, it is asked for this many seconds before a group needs it.
constexpr double terrain_lead = 0.25;
/// A group that falls this far (m) below the world is gone.
constexpr double void_depth = 256.0;

bool is_calm(const Group& group) {
    const Velocity& velocity = group.record.velocity;
    return glm::length(velocity.linear) < group.rest.speed && glm::length(velocity.spin) < group.rest.spin;
}

/// A light piece that is wedged between heavy ones shakes without getting anywhere, and would keep a whole ruin awake.
bool only_trembles(const World& world, Group& group, bool calm) {
    Stay& stay = group.stay;
    if (stay.ticks == 0 && calm) return false;
    const Quat& rotation = group.record.pose.rotation;
    const double speed = glm::length(group.record.velocity.linear);
    const bool is_struck = stay.ticks == sleep_rules.stay_ticks && speed > sleep_rules.stay_blow * stay.fastest;
    if (stay.ticks == 0 || is_struck || glm::length(group.center() - stay.center) > sleep_rules.stay_distance ||
        std::abs(glm::dot(rotation, stay.rotation)) < std::cos(sleep_rules.stay_angle / 2.0)) {
        stay = {group.center(), rotation};
    }
    stay.calm_ticks = calm ? stay.calm_ticks + 1 : 0;
    if (stay.ticks < sleep_rules.stay_ticks) {
        ++stay.ticks;
        stay.fastest = std::max(stay.fastest, speed);
    }
    if (group.record.asleep || stay.calm_ticks >= sleep_rules.calm_ticks) stay.ticks = 0;
    if (stay.ticks != sleep_rules.stay_ticks) return false;
    const GroupFacts facts = facts_of(world, group);
    return !facts.is_wet && !facts.is_vehicle && joints_of(world, group.record.id).empty();
}

void note_sleep(World& world, Group& group, bool asleep) {
    GroupRecord& record = group.record;
    record.asleep = asleep;
    tell_kind(world, group, {asleep ? GroupEvent::What::settle : GroupEvent::What::awake});
    if (asleep && (record.debris || record.stray)) record.slept_at = world.record.tick;
    world.emit(GroupRestChanged{group, asleep});
}

bool is_lost(const Pose& pose, const WorldBounds& bounds) {
    return !is_in_range(pose.origin.xyz) || bounds.max.xyz.y < world_limits.min.y - void_depth;
}

}  // namespace

void request_group_terrain(World& world) {
    for (const CellBox& ahead : world.space.unloaded_ground(world.options.lockstep ? 0.0 : terrain_lead)) {
        for (const SectionPos pos : sections_touching(ahead)) {
            if (!world.terrain.find(pos)) world.loader.request(pos, 0);
        }
    }
}

void move_groups(World& world) {
    world.moved.clear();
    if (world.record.rules[rule::paused] != 0) return;
    world.space.set_gravity(world.gravity());
    for (const physics::BodyState& body : world.space.awake_bodies()) {
        Group& group = world.groups.at(body.owner);
        if (body.disturbed || body.waiting) group.record.calm_ticks = group.stay.ticks = 0;
        if (group.record.slippery && world.record.tick - group.record.born > sleep_rules.min_age) {
            group.record.slippery = false;
            refresh_settings(world, group);
        }
        world.space.set_load(group.body, world.emit(ForceRequest{group}).load);
        const bool at_rest = !group.held && group.record.calm_ticks >= sleep_rules.calm_ticks &&
                             world.record.tick - group.record.born > sleep_rules.min_age;
        const bool swaying = group.rest.sways;
        world.space.allow_sleep(group.body, at_rest && !swaying);
        if (const bool bobbing = at_rest && swaying; std::exchange(group.bobbing, bobbing) != bobbing && swaying) {
            tell_kind(world, group, {bobbing ? GroupEvent::What::settle : GroupEvent::What::awake});
        }
    }

    for (const physics::BodyState& body : world.space.step()) {
        Group& group = world.groups.at(body.owner);

        group.earlier = std::exchange(group.record.pose, body.pose);
        group.moved_at = world.record.tick;
        group.earlier_velocity = std::exchange(group.record.velocity, body.velocity);
        if (group.record.asleep != body.asleep) note_sleep(world, group, body.asleep);
        if (!body.waiting && is_heard(world, group, GroupEvent::What::pose)) {
            tell_kind(world, group, {GroupEvent::What::pose});
        }
        const bool calm = is_calm(group);
        const bool rests = only_trembles(world, group, calm) || calm;
        group.record.calm_ticks = rests ? std::min(group.record.calm_ticks + 1, sleep_rules.calm_ticks) : 0;
        group.grid.place(body.pose);
        world.emit(GroupStepped{group});
        const WorldBounds bounds = group.grid.world_bounds();
        if (is_lost(body.pose, bounds)) {
            remove_group(world, body.owner);
        } else if (!body.waiting) {
            index_group(world, group, bounds);
            world.moved.push_back(body.owner);
        }
    }
    measure_joints(world);
    report_impacts(world);
    break_overloaded_joints(world);
}

}  // namespace unmoor
