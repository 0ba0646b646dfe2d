#include "systems/hulls/hulls.hpp"

#include "systems/fluids/sea_chart.hpp"
#include "systems/hulls/buoyancy.hpp"
#include "systems/hulls/dive.hpp"
#include "systems/hulls/fluid_handover.hpp"
#include "systems/hulls/holds.hpp"
#include "systems/hulls/hull.hpp"
#include "systems/hulls/hull_survey.hpp"
#include "systems/hulls/pump.hpp"
#include "systems/hulls/riders.hpp"
#include "systems/hulls/skin.hpp"
#include "systems/hulls/soaking.hpp"
#include "systems/hulls/state.hpp"
#include "systems/hulls/swell.hpp"
#include "systems/hulls/trim.hpp"
#include "world/assemble.hpp"
#include "world/events.hpp"
#include "world/grid_placement.hpp"
#include "world/groups.hpp"
#include "world/moor.hpp"

namespace unmoor {

namespace {

/// Fluid damps so much that a hull creeps to its level more slowly than a group ashore comes to rest. It must get there
/// before it sleeps.
constexpr RestLimits rest_afloat{0.005, 0.001};
/// A metre of swell moves a group by no more than this, in m/s and rad/s.
constexpr double bobbing_rate = 1.5;

void add_fluid_forces(World& world, ForceRequest& request) {
    Group& group = request.group;
    float_group(world, group);
    request.load.force += group.record.load.force;
    request.load.torque += group.record.load.torque;
    const std::optional<FloatMemory>& afloat = std::as_const(group).get<HullState>().afloat;
    group.rest = afloat ? rest_afloat : RestLimits();
    if (!afloat || !afloat->swaying) return;
    const double swell = bobbing_rate * (group.kind->sway + std::as_const(group).get<Seaway>().reach);
    group.rest = {RestLimits().speed + swell, RestLimits().spin + swell, true};
}

void forget_shape(World& /*world*/, const GroupReshaped& event) {
    if (auto* skins = event.group.find<SkinCache>()) {
        for (const CellBox& box : event.boxes) skins->forget(event.group.grid, box);
    }
    auto* state = event.group.find<HullState>();
    if (!state) return;
    for (const CellBox& box : event.boxes) {
        state->hull_stale |= !box.empty();
        if (state->brick_sums.empty()) continue;
        state->brick_sums.resize(event.group.grid.brick_count());
        for (const u32 slot : event.group.grid.slots_in(box)) state->brick_sums[slot].reset();
    }
}

void review_hull(World& world, const GroupEdited& event) {
    Group& group = event.group;
    const i64 before = event.blocks_before_split;
    // A hull that has lost much cannot float on its old air while a worker surveys it.
    if (std::as_const(group).get<HullState>().hull && group.grid.block_count() < before - before / 20) {
        survey_now(world, group);
    }
    if (group.grid.hold.is_wet()) tend_hull(world, group);
}

/// A survey that the build's notes have already is not made again.
void survey_build(World& world, const AssemblyPlanned& event) {
    BuildCopy& build = event.build;
    if (!build.notes.find<SurveyedHull>()) {
        auto& surveyed = build.notes.get<SurveyedHull>();
        if (event.options.trim || may_be_wet(world.terrain, build.box.grown(1))) {
            surveyed.hull = UNMOOR_IN_ZONE(survey_hull, build.grid);
        }
        if (event.options.trim) surveyed.plan = UNMOOR_IN_ZONE(plan_trim, build.grid, surveyed.hull);
    }
    if (event.options.trim) event.def.trim = build.notes.get<SurveyedHull>().plan.trim;
}

/// Adds the inside of the hull, if there may be fluid in it.
void add_hull_to_berth(World& world, BerthRequest& request) {
    if (moors_in_the_dry(world, request.group, request.ashore.pose())) return;
    survey_now(world, request.group);
    for (const Compartment& compartment : request.group.get<HullState>().hull->compartments) {
        for (const Bay& bay : compartment.bays) request.boxes.push_back(request.ashore(bay.bounds));
    }
}

}  // namespace

void trim(World& world, Group& group, bool keeps_weight) {
    if (!group.grid.has_body()) return;
    TrimRules rules;
    if (keeps_weight) rules.density_scale = std::min(group.record.trim.density_scale, 1.0);
    const bool has_hull = is_surveyed(world, group);
    set_trim(
        world, group,
        (has_hull ? plan_trim(group.grid, *group.get<HullState>().hull, rules) : plan_trim(group.grid, rules)).trim);
}

bool moors_in_the_dry(const World& world, const Group& group, std::optional<Pose> at) {
    const CellBox box = GridPlacement(at.value_or(nearest_berth(group)))(group.grid.bounds());
    return !group.grid.hold.is_wet() && world.terrain.loaded(box) && !may_be_wet(world.terrain, box);
}

void install_hulls(Registry& registry) {
    registry.add_component<HullState>();
    registry.add_component<Soaking>();
    registry.add_component<Dive>();
    registry.add_component<Seaway>();
    registry.behaviours[Behaviour("pump")] = {.scheduled_tick = run_pump, .use = switch_pump};
    registry.every_tick(Phase::before_physics, "weigh_riders", weigh_riders);
    registry.every_tick(Phase::before_physics, "wake_floating_groups", wake_floating_groups);
    registry.listen<ForceRequest>(add_fluid_forces);
    registry.listen<GroupFacts>([](const World&, GroupFacts& facts) {
        const std::optional<FloatMemory>& afloat = facts.group.get<HullState>().afloat;
        facts.is_wet = afloat.has_value();
        // A ship is light on a crest.
        const double least_share = 0.9 - 0.2 * facts.group.get<Seaway>().reach;
        facts.floats = afloat && afloat->displaced > least_share * facts.group.mass.mass;
    });

    registry.listen<GroupRestoring>([](World& world, GroupRestoring& event) {
        if (event.outcome) event.outcome = restore_pools(world, event.group);
    });
    registry.listen<GroupRemoved>(
        [](World& world, GroupRemoved& event) { world.get<HullLists>().surveys.erase(event.group); });
    registry.listen<GroupReshaped>(forget_shape);
    registry.listen<GroupEdited>(review_hull);
    registry.listen<GroupTeleported>([](World&, GroupTeleported& event) {
        event.group.get<HullState>().afloat.reset();
        event.group.erase<Seaway>();
        event.group.rest = {};
    });
    registry.listen<PartSetLoose>([](World& world, PartSetLoose& event) {
        if (!event.parent) return;
        share_pools(world, *event.parent, event.piece);
        if (const auto* soaking = event.parent->find<Soaking>()) event.piece.get<Soaking>() = *soaking;
        if (const auto* seaway = event.parent->find<Seaway>()) event.piece.get<Seaway>() = *seaway;
    });

    registry.listen<AssemblyPlanned>(survey_build);
    registry.listen<AssemblyLifted>([](World& world, AssemblyLifted& event) {
        if (!may_be_wet(world.terrain, event.build.box.grown(1))) return;
        UNMOOR_IN_ZONE(take_fluid_aboard, world, event.group, std::move(event.build.notes.get<SurveyedHull>().hull),
                       event.changed);
    });
    registry.listen<BerthRequest>(add_hull_to_berth);
    registry.listen<MooringBegun>([](World& world, MooringBegun& event) {
        if (!moors_in_the_dry(world, event.group, event.ashore.pose())) {
            put_fluid_ashore(world, event.group, event.ashore, event.changed);
        }
    });
}

}  // namespace unmoor
