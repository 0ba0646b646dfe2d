#include "systems/drag/drag.hpp"

#include "world/actors.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"

namespace unmoor {

namespace {

Result<Group*> movable(World& world, const Actor& player, VolumeId id) {
    Group* group = world.find_group(id);
    if (!player.get<DragState>().on || !group) return fail("there is nothing to drag");
    if (group->held) return fail("{} holds that", group->holder);
    if (group->record.driven) return fail("that is driven");
    if (player.record.footing.frame == id) return fail("you are on it");
    return group;
}

void note_holder(const World& world, const Actor& player, Group& group) {
    group.record.stray = false;
    group.holder = player.record.name;
    group.held_at = world.record.tick;
}

}  // namespace

void set_drag_mode(World& world, Actor& player, bool on) {
    release(world, player, false);
    player.get<DragState>().on = on;
}

Result<> grab(World& world, Actor& player, VolumeId id, GridPos grip) {
    UNMOOR_LET(group, movable(world, player, id));
    release(world, player, false);
    player.get<DragState>().held = id;
    player.get<DragState>().grip = grip;
    player.get<DragState>().distance =
        glm::length(group->record.pose.to_world(grip) - eye_above(position_of(world, player)));
    group->held = true;
    note_holder(world, player, *group);
    refresh_settings(world, *group);
    return {};
}

void release(World& world, Actor& player, bool thrown) {
    Group* group = world.find_group(std::exchange(player.get<DragState>().held, VolumeId::world));
    if (!group) return;
    group->held = false;
    refresh_settings(world, *group);
    const Velocity& now = group->record.velocity;
    set_velocity(world, *group,
                 {thrown ? player.record.look.direction() * drag_rules.throw_speed : now.linear, now.spin});
}

Result<> shove_group(World& world, Actor& player, VolumeId id) {
    UNMOOR_LET(group, movable(world, player, id));
    note_holder(world, player, *group);
    apply_impulse(world, *group, player.record.look.direction() * drag_rules.shove_speed * group->mass.mass,
                  group->center());
    return {};
}

void carry_held_groups(World& world) {
    for (Actor& player : world.online_players()) {
        auto& drag = player.get<DragState>();
        if (drag.held == VolumeId::world) continue;
        Group* group = world.find_group(drag.held);
        const WorldPos eye = eye_above(position_of(world, player));
        const WorldPos grip = group ? group->record.pose.to_world(drag.grip) : eye;
        if (!group || !player.active() || group->record.driven || player.record.footing.frame == drag.held ||
            glm::length(grip - eye) > drag_rules.max_distance) {
            release(world, player, false);
            continue;
        }
        if (player.sneaking && drag.distance > drag_rules.reeled_in) {
            drag.distance = std::max(drag_rules.reeled_in, drag.distance - drag_rules.reel_speed * tick_seconds);
        }
        Vec3 pull = (eye + player.record.look.direction() * drag.distance - grip) * drag_rules.stiffness;
        pull *= drag_rules.max_speed / std::max(glm::length(pull), drag_rules.max_speed);
        if (const Group* deck = world.find_group(player.record.footing.frame)) pull += deck->velocity_at(grip);
        note_holder(world, player, *group);
        set_velocity(world, *group, {pull, group->record.velocity.spin * drag_rules.spin_kept});
    }
}

void install_drag(Registry& registry) {
    registry.every_tick(Phase::control, "carry_held_groups", carry_held_groups);
    registry.listen<PlayerLeaving>(
        [](World& world, PlayerLeaving& event) { set_drag_mode(world, event.player, false); });
}

}  // namespace unmoor
