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

}  // namespace

Result<> tick_world(World& world) {
    UNMOOR_ZONE("tick_world");
    ++world.record.tick;
    world.light.settle(WorldLight::tick_budget);
    UNMOOR_IN_ZONE(pass_time, world);
    UNMOOR_IN_ZONE(tick_weather, world);
    UNMOOR_IN_ZONE(tick_blocks, world);
    UNMOOR_TRY(UNMOOR_IN_ZONE(tick_fluids, world));
    UNMOOR_IN_ZONE(judge_loads, world);
    UNMOOR_IN_ZONE(carry_held_groups, world);
    UNMOOR_IN_ZONE(take_orders, world);
    UNMOOR_IN_ZONE(fit_crafts, world);
    UNMOOR_IN_ZONE(run_joints, world);
    UNMOOR_IN_ZONE(request_group_terrain, world);
    UNMOOR_TRY(UNMOOR_IN_ZONE(admit_terrain, world));
    UNMOOR_IN_ZONE(weigh_riders, world);
    UNMOOR_IN_ZONE(wake_floating_groups, world);
    UNMOOR_IN_ZONE(prepare_shoving, world);
    UNMOOR_IN_ZONE(move_groups, world);
    UNMOOR_IN_ZONE(measure_strides, world);
    UNMOOR_IN_ZONE(crush_entities, world);
    UNMOOR_IN_ZONE(batter_blocks, world);
    UNMOOR_IN_ZONE(snap_propping_branches, world);
    UNMOOR_IN_ZONE(spread_heat, world);
    UNMOOR_IN_ZONE(land_falling_blocks, world);
    UNMOOR_IN_ZONE(crumble_debris, world);
    UNMOOR_IN_ZONE(return_strays, world);
    UNMOOR_IN_ZONE(tick_entities, world);
    UNMOOR_IN_ZONE(set_off_blasts, world);
    UNMOOR_IN_ZONE(spawn_creatures, world);
    UNMOOR_TRY(UNMOOR_IN_ZONE(tick_players, world));
    const u64 last_heard_of = world.record.last_group_id;
    UNMOOR_IN_ZONE(run_group_hooks, world);
    UNMOOR_IN_ZONE(break_bodiless_groups, world, last_heard_of);
    UNMOOR_IN_ZONE(settle_light, world, WorldLight::tick_budget);
    if (world.record.tick % ticks_per_save == 0) UNMOOR_IN_ZONE(begin_save, world);
    if (world.options.unload && world.record.tick % ticks_per_eviction == 0) UNMOOR_IN_ZONE(evict_terrain, world);
    return {};
}

void settle_light(World& world, size_t budget) {
    world.light.settle(budget);
    for (const auto& [pos, box] : world.light.take_changes()) world.events.emplace_back(LightChanged{box});
}

}  // namespace unmoor
