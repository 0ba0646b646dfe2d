#include "script/api.hpp"
#include "systems/hulls/hulls.hpp"
#include "systems/vehicles/autopilot.hpp"
#include "systems/vehicles/vehicles.hpp"
#include "world/cut_off.hpp"
#include "world/groups.hpp"
#include "world/islands.hpp"
#include "world/moor.hpp"

namespace unmoor::lua {
namespace {

VolumeId id_of(const Call& call) {
    return static_cast<VolumeId>(self_of(call, group_type).id);
}

World& group_world(const Call& call) {
    return stage_of(call, self_of(call, group_type)).world();
}

Group& group_of(const Call& call) {
    Group* group = must(load_group(group_world(call), id_of(call)));
    if (!group) throw ScriptError("the group is gone");
    return *group;
}

/// For a call that needs no more than that, and so does not load the group.
GroupSummary summary(const Call& call) {
    std::optional<GroupSummary> found = summary_of(group_world(call), id_of(call));
    if (!found) throw ScriptError("the group is gone");
    return *std::move(found);
}

int id(Call& call) {
    return call.give(static_cast<i64>(id_of(call)));
}

int alive(Call& call) {
    const std::unique_ptr<Stage>& stage = scene_of(call).stages[self_of(call, group_type).stage];
    return call.give(stage && stage->world().has_volume(id_of(call)));
}

int block_count(Call& call) {
    return call.give(summary(call).outline.blocks);
}

int list_blocks(Call& call) {
    constexpr i64 most = 100'000;
    const Grid& grid = group_of(call).grid;
    if (grid.block_count() > most) throw ScriptError(text("a group of more than {} blocks cannot be listed", most));
    call.give_table();
    grid.for_each_block([&](Cell cell, StateId state) {
        call.give_table();
        call.give(cell);
        call.append();
        call.give(grid.content().describe(state));
        call.append();
        call.append();
    });
    return 1;
}

int bounds(Call& call) {
    const CellBox box = summary(call).outline.bounds;
    call.give(box.min);
    return 1 + call.give(box.max);
}

int mass(Call& call) {
    return call.give(summary(call).outline.mass);
}

int lift(Call& call) {
    return call.give(balloon_lift(group_of(call)));
}

int flooded(Call& call) {
    double volume = 0.0;
    for (const Pool& pool : group_of(call).grid.hold.pools) volume += pool.volume;
    return call.give(volume);
}

int asleep(Call& call) {
    if (group_world(call).stored.groups.contains(id_of(call))) return call.give(true);
    return call.give(group_world(call).space.state(group_of(call).body).asleep);
}

int center(Call& call) {
    return call.give(summary(call).center().xyz);
}

int rotation(Call& call) {
    const Quat turn = summary(call).pose.rotation;
    call.give(Vec3(turn.x, turn.y, turn.z));
    call.give(turn.w);
    call.append();
    return 1;
}

int to_world(Call& call) {
    return call.give(summary(call).pose.to_world(GridPos(call.arg(2, "p").vector())).xyz);
}

int to_local(Call& call) {
    return call.give(summary(call).pose.to_grid(WorldPos(call.arg(2, "p").vector())).xyz);
}

int velocity(Call& call) {
    const Velocity& now = group_of(call).record.velocity;
    call.give(now.linear);
    call.give(now.spin);
    return 2;
}

int set_group_velocity(Call& call) {
    set_velocity(group_world(call), group_of(call), velocity_of(call.arg(2, "linear"), call.arg(3, "spin")));
    return 0;
}

int impulse(Call& call) {
    Group& group = group_of(call);
    const Vec3 push = call.arg(2, "v").vector();
    apply_impulse(group_world(call), group, push, WorldPos(call.arg(3, "at").vector(group.center().xyz)));
    return 0;
}

int drive_group(Call& call) {
    const Value linear = call.arg(2, "linear");
    const Value spin = call.arg(3, "spin");
    drive(group_world(call), group_of(call),
          linear.given() || spin.given() ? std::optional(velocity_of(linear, spin)) : std::nullopt);
    return 0;
}

int give_helm_setting(Call& call, const Group& group) {
    const auto& setting = group.get<HelmSetting>();
    call.give_table();
    call.set("throttle", double{setting.controls.forward});
    call.set("steer", double{setting.controls.right});
    call.set("climb", double{setting.controls.up});
    if (setting.heading) {
        call.set("heading", std::fmod(std::fmod(glm::degrees(*setting.heading), 360.0) + 360.0, 360.0));
    }
    if (setting.height) call.set("height", *setting.height);
    call.set("assist", group.get<Steering>().is_assisted);
    return 1;
}

int control(Call& call) {
    Group& group = group_of(call);
    const Value given = call.arg(2, "controls");
    if (!given.given()) return give_helm_setting(call, group);
    const Value options = given.options({"throttle", "steer", "climb", "heading", "height", "assist"});
    HelmSetting setting = std::as_const(group).get<HelmSetting>();
    bool is_named = false;
    const auto take_order = [&](const char* key, float& order) {
        const Value value = options[key];
        if (!value.given()) return false;
        if (std::abs(value.number()) > 1.0) value.reject("from -1 to 1");
        order = static_cast<float>(value.number());
        return is_named = true;
    };
    take_order("throttle", setting.controls.forward);
    if (take_order("steer", setting.controls.right)) setting.heading.reset();
    if (take_order("climb", setting.controls.up)) setting.height.reset();
    if (const Value heading = options["heading"]; heading.given()) {
        setting.heading = glm::radians(std::fmod(heading.number(), 360.0));
        is_named = true;
    }
    if (const Value height = options["height"]; height.given()) {
        if (std::abs(height.number()) > 1e4) height.reject("from -10,000 to 10,000");
        setting.height = height.number();
        is_named = true;
    }
    if (const Value assist = options["assist"]; assist.given()) {
        group.get<Steering>().is_assisted = assist.boolean();
        if (!is_named) return 0;
    }
    const DriverInput& controls = setting.controls;
    setting.is_set = is_named && (setting.heading || setting.height || controls.forward != 0.0F ||
                                  controls.right != 0.0F || controls.up != 0.0F);
    setting.setter.clear();
    set_helm(group_world(call), group, setting.is_set ? setting : HelmSetting());
    return 0;
}

int trim_group(Call& call) {
    trim(group_world(call), group_of(call), call.arg(2, "options").options({"keep_weight"})["keep_weight"].boolean());
    return 0;
}

int kind(Call& call) {
    return call.give(summary(call).kind);
}

int remove_blocks(Call& call) {
    const Grid& grid = group_of(call).grid;
    std::vector<CellId> cells;
    call.arg(2, "cells").for_each_item([&](const Value& place) {
        if (const std::optional<CellId> cell = grid.id_at(place.cell())) cells.push_back(*cell);
    });
    const Value cause = call.arg(3, "cause");
    const auto* known = std::ranges::find(reason_names, cause.string("edit"));
    if (known == reason_names.end()) cause.reject("edit, mining, fire, blast, collapse or impact");
    const Removal removal =
        remove_cells(group_world(call), id_of(call), cells,
                     {.by = agent_of(call), .reason = static_cast<Reason>(known - reason_names.begin())});
    call.give_table();
    for (const VolumeId piece : removal.pieces) {
        give_group(call, self_of(call, group_type), piece);
        call.append();
    }
    return 1;
}

int moor_group(Call& call) {
    must(moor(group_world(call), group_of(call).record.id, agent_of(call)));
    return 0;
}

int remove(Call& call) {
    remove_group(group_world(call), group_of(call).record.id);
    return 0;
}

}  // namespace

std::span<const Function> group_methods() {
    static constexpr Function functions[]{
        {"id", id},
        {"alive", alive},
        {"block_count", block_count},
        {"blocks", list_blocks},
        {"bounds", bounds},
        {"mass", mass},
        {"lift", lift},
        {"flooded", flooded},
        {"asleep", asleep},
        {"center", center},
        {"rotation", rotation},
        {"to_world", to_world},
        {"to_local", to_local},
        {"velocity", velocity},
        {"set_velocity", set_group_velocity},
        {"impulse", impulse},
        {"drive", drive_group},
        {"control", control},
        {"trim", trim_group},
        {"moor", moor_group},
        {"kind", kind},
        {"remove_blocks", remove_blocks},
        {"remove", remove},
    };
    return functions;
}

}  // namespace unmoor::lua
