#include <numbers>

#include "script/api.hpp"
#include "world/actors.hpp"
#include "world/islands.hpp"
#include "world/joint_drives.hpp"
#include "world/joints.hpp"

namespace unmoor::lua {
namespace {

constexpr std::array<std::string_view, 7> joint_kinds{"weld", "ball", "hinge", "rope", "spring", "slider", "gear"};

World& joint_world(const Call& call) {
    return stage_of(call, self_of(call, joint_type)).world();
}

JointRecord joint_of(const Call& call) {
    const LiveJoint* joint = must(load_joint(joint_world(call), static_cast<JointId>(self_of(call, joint_type).id)));
    if (!joint) throw ScriptError("the joint is gone");
    return joint->record;
}

void set_length_of(physics::JointSettings& settings, const Value& length) {
    if (!is_line(settings.kind)) throw ScriptError("only a rope or a spring has a length");
    settings.length = number_within(length, 0.01, max_joint_length);
}

void set_motor_of(const World& world, JointRecord& joint, const Value& speed, const Value& torque) {
    if (joint.settings.kind != physics::JointKind::hinge) throw ScriptError("only a hinge has a motor");
    const double mass = world.groups.at(joint.ends[joint.ends[0].volume == VolumeId::world ? 1 : 0].volume).mass.mass;
    release_joint(joint);
    joint.settings.speed = speed.given() ? number_within(speed, -physics::max_spin, physics::max_spin) : 0.0;
    joint.settings.torque = !speed.given()   ? 0.0
                            : torque.given() ? number_within(torque, 0.0, 1e15)
                                             : motor_torque * mass;
}

void check_travels(const JointRecord& joint) {
    if (joint.settings.kind != physics::JointKind::hinge && joint.settings.kind != physics::JointKind::slider) {
        throw ScriptError("only a hinge or a slider has a travel, a target and a force");
    }
}

void set_limits_of(physics::JointSettings& settings, const Value& limits) {
    if (settings.kind == physics::JointKind::slider) {
        settings.least_travel =
            limits.given() ? number_within(limits.item(1), -max_slider_travel, 0.0) : -max_slider_travel;
        settings.most_travel =
            limits.given() ? number_within(limits.item(2), 0.0, max_slider_travel) : max_slider_travel;
    } else if (limits.given()) {
        settings.least_angle = number_within(limits.item(1), -std::numbers::pi, 0.0);
        settings.most_angle = number_within(limits.item(2), 0.0, std::numbers::pi);
    }
}

int joint_travel(Call& call) {
    const JointRecord joint = joint_of(call);
    check_travels(joint);
    return call.give(travel_of(joint_world(call), joint));
}

int joint_stalled(Call& call) {
    return call.give(is_stalled(joint_of(call)));
}

int set_joint_target(Call& call) {
    World& world = joint_world(call);
    JointRecord joint = joint_of(call);
    check_travels(joint);
    if (const Value target = call.arg(2, "travel"); target.given()) {
        const double travel = number_within(target, -max_slider_travel, max_slider_travel);
        const Value speed = call.arg(3, "speed");
        const double pace = speed.given() ? number_within(speed, 0.0, physics::max_spin) : 1.0;
        if (joint.settings.torque == 0.0) joint.settings.torque = ample_force(world, joint);
        aim_joint(world, joint, travel, pace);
    } else {
        release_joint(joint);
    }
    change_joint(world, joint);
    return 0;
}

int joint_alive(Call& call) {
    const Handle& self = self_of(call, joint_type);
    const std::unique_ptr<Stage>& stage = scene_of(call).stages[self.stage];
    return call.give(stage && (stage->world().joints.all.contains(static_cast<JointId>(self.id)) ||
                               stage->world().stored.joints.contains(static_cast<JointId>(self.id))));
}

int joint_id(Call& call) {
    return call.give(static_cast<i64>(self_of(call, joint_type).id));
}

int joint_kind(Call& call) {
    return call.give(joint_kinds[raw(joint_of(call).settings.kind)]);
}

int joint_groups(Call& call) {
    for (const JointEnd& end : joint_of(call).ends) {
        end.volume == VolumeId::world ? call.give_nil() : give_group(call, self_of(call, joint_type), end.volume);
    }
    return 2;
}

int joint_ends(Call& call) {
    for (const JointEnd& end : joint_of(call).ends) call.give(position_of(joint_world(call), end).xyz);
    return 2;
}

int joint_length(Call& call) {
    return call.give(joint_of(call).settings.length);
}

int joint_angle(Call& call) {
    return call.give(angle_of(joint_world(call), joint_of(call)));
}

int set_length(Call& call) {
    JointRecord joint = joint_of(call);
    set_length_of(joint.settings, call.arg(2, "length"));
    change_joint(joint_world(call), joint);
    return 0;
}

int set_motor(Call& call) {
    JointRecord joint = joint_of(call);
    set_motor_of(joint_world(call), joint, call.arg(2, "speed"), call.arg(3, "torque"));
    change_joint(joint_world(call), joint);
    return 0;
}

int end_joint(Call& call) {
    remove_joint(joint_world(call), joint_of(call).id);
    return 0;
}

int link_groups(Call& call) {
    const Handle& self = self_of(call, world_type);
    World& world = stage_of(call, self).world();
    const auto group_at = [&](const Value& value) -> const Group& {
        const auto* handle = static_cast<const Handle*>(value.userdata(group_type));
        const Group* group = handle && handle->stage == self.stage
                                 ? must(load_group(world, static_cast<VolumeId>(handle->id)))
                                 : nullptr;
        if (!group) value.reject("a group of this world that is not gone");
        return *group;
    };
    const Group& first = group_at(call.arg(2, "a"));
    const Group* second = call.arg(3, "b").given() ? &group_at(call.arg(3, "b")) : nullptr;
    const Value options = call.arg(4, "options")
                              .options({"kind", "at", "to", "axis", "limits", "motor", "torque", "length", "frequency",
                                        "damping", "collide", "strength", "force"});
    const auto* kind = std::ranges::find(joint_kinds, options["kind"].string("hinge"));
    if (kind == joint_kinds.end() || *kind == "gear") {
        options["kind"].reject("weld, ball, hinge, slider, rope or spring");
    }
    JointRecord joint{.settings = {static_cast<physics::JointKind>(kind - joint_kinds.begin())}};
    physics::JointSettings& settings = joint.settings;
    const WorldPos at(options["at"].vector(first.center().xyz));
    const WorldPos to = !is_line(settings.kind)
                            ? at
                            : WorldPos(second ? options["to"].vector(second->center().xyz) : options["to"].vector());
    const Vec3 axis = options["axis"].vector({0, 1, 0});
    if (glm::length(axis) < 1e-9) options["axis"].reject("a direction");
    joint.ends = {joint_end(world, first.record.id, at, glm::normalize(axis)),
                  joint_end(world, second ? second->record.id : VolumeId::world, to, glm::normalize(axis))};
    set_limits_of(settings, options["limits"]);
    if (options["force"].given()) {
        check_travels(joint);
        settings.torque = number_within(options["force"], 0.0, 1e15);
        if (settings.torque > 0.0) aim_joint(world, joint, 0.0, 0.0);
    }
    if (options["motor"].given()) set_motor_of(world, joint, options["motor"], options["torque"]);
    if (options["length"].given()) set_length_of(settings, options["length"]);
    if (options["frequency"].given()) settings.frequency = number_within(options["frequency"], 0.01, 20.0);
    if (options["damping"].given()) settings.damping = number_within(options["damping"], 0.0, 10.0);
    if (options["strength"].given()) settings.strength = number_within(options["strength"], 1.0, 1e15);
    if (options["collide"].boolean()) let_ends_collide(world, joint);
    return give_handle(call, joint_type, {self.stage, raw(must(add_joint(world, joint)))});
}

int joint_by_id(Call& call) {
    const Handle& self = self_of(call, world_type);
    const auto id = static_cast<JointId>(call.arg(2, "id").integer(0, INT64_MAX));
    const World& world = stage_of(call, self).world();
    if (!world.joints.all.contains(id) && !world.stored.joints.contains(id)) return call.give_nil();
    return give_handle(call, joint_type, {self.stage, raw(id)});
}

int all_joints(Call& call) {
    const Handle& self = self_of(call, world_type);
    call.give_table();
    const World& world = stage_of(call, self).world();
    std::set<JointId> ids;
    for (const auto& [id, joint] : world.joints.all) ids.insert(id);
    for (const auto& [id, joint] : world.stored.joints) ids.insert(id);
    for (const JointId id : ids) {
        give_handle(call, joint_type, {self.stage, raw(id)});
        call.append();
    }
    return 1;
}

}  // namespace

std::span<const Function> joint_methods() {
    static constexpr Function functions[]{
        {"alive", joint_alive},     {"id", joint_id},           {"kind", joint_kind},
        {"groups", joint_groups},   {"ends", joint_ends},       {"length", joint_length},
        {"angle", joint_angle},     {"set_length", set_length}, {"set_motor", set_motor},
        {"remove", end_joint},      {"travel", joint_travel},   {"set_target", set_joint_target},
        {"stalled", joint_stalled},
    };
    return functions;
}

std::span<const Function> linking_methods() {
    static constexpr Function functions[]{{"link", link_groups}, {"joint", joint_by_id}, {"joints", all_joints}};
    return functions;
}

}  // namespace unmoor::lua
