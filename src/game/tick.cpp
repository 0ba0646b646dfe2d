#include "sim/tick.hpp"

#include "base/profile.hpp"
#include "sim/blast/explosion.hpp"
#include "sim/blocks/ticks.hpp"
#include "sim/claims/shoving.hpp"
#include "sim/entities/crushing.hpp"
#include "sim/entities/entities.hpp"
#include "sim/entities/riders.hpp"
#include "sim/entities/spawning.hpp"
#include "sim/fire/heat.hpp"
#include "sim/fluids/flow.hpp"
#include "sim/fluids/swell.hpp"
#include "sim/groups/debris.hpp"
#include "sim/groups/dynamics.hpp"
#include "sim/groups/falling.hpp"
#include "sim/groups/hooks.hpp"
#include "sim/groups/removal.hpp"
#include "sim/groups/strays.hpp"
#include "sim/joints/joints.hpp"
#include "sim/players/drag.hpp"
#include "sim/players/sleep.hpp"
#include "sim/players/survival.hpp"
#include "sim/saving.hpp"
#include "sim/streaming.hpp"
#include "sim/structure/battering.hpp"
#include "sim/structure/load.hpp"
#include "sim/structure/toppling.hpp"
#include "sim/vehicles/fitting.hpp"
#include "sim/vehicles/vehicles.hpp"
#include "sim/weather/weather.hpp"

namespace unmoor {
namespace {

constexpr u64 ticks_per_save = 20;
constexpr u64 ticks_per_eviction = 100;

Result<> run_phase(World& world, Phase phase) {
    for (const Registry::Step& step : world.registry.steps) {
        if (step.phase != phase) continue;
        const ProfileZone zone(*step.zone);
        UNMOOR_TRY(step.run(world));
    }
    return {};
}

}  // namespace

Result<> tick_world(World& world) {
    UNMOOR_ZONE("tick_world");
    ++world.record.tick;
    world.light.settle(WorldLight::tick_budget);
    UNMOOR_TRY(run_phase(world, Phase::begin));
    UNMOOR_IN_ZONE(tick_blocks, world);
    UNMOOR_TRY(run_phase(world, Phase::control));
    UNMOOR_IN_ZONE(run_joints, world);
    UNMOOR_IN_ZONE(request_group_terrain, world);
    UNMOOR_TRY(UNMOOR_IN_ZONE(admit_terrain, world));
    UNMOOR_TRY(run_phase(world, Phase::before_physics));
    UNMOOR_IN_ZONE(move_groups, world);
    UNMOOR_IN_ZONE(measure_strides, world);
    UNMOOR_TRY(run_phase(world, Phase::after_physics));
    UNMOOR_IN_ZONE(tick_entities, world);
    UNMOOR_TRY(run_phase(world, Phase::after_entities));
    UNMOOR_TRY(run_phase(world, Phase::players));
    const u64 last_heard_of = world.record.last_group_id;
    UNMOOR_IN_ZONE(run_group_hooks, world);
    UNMOOR_IN_ZONE(break_bodiless_groups, world, last_heard_of);
    UNMOOR_IN_ZONE(settle_light, world, WorldLight::tick_budget);
    if (world.record.tick % ticks_per_save == 0) UNMOOR_IN_ZONE(begin_save, world);
    if (world.options.unload && world.record.tick % ticks_per_eviction == 0) {
        UNMOOR_IN_ZONE(evict_terrain, world);
        UNMOOR_IN_ZONE(unload_islands, world);
    }
    return {};
}

void settle_light(World& world, size_t budget) {
    world.light.settle(budget);
    for (const auto& [pos, box] : world.light.take_changes()) world.emit(LightChanged{box});
}

}  // namespace unmoor
