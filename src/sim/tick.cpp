#include "sim/tick.hpp"

#include "sim/blast/explosion.hpp"
#include "sim/blocks/ticks.hpp"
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
#include "sim/joints/joints.hpp"
#include "sim/players/drag.hpp"
#include "sim/players/sleep.hpp"
#include "sim/players/survival.hpp"
#include "sim/saving.hpp"
#include "sim/streaming.hpp"
#include "sim/structure/battering.hpp"
#include "sim/structure/load.hpp"
#include "sim/vehicles/fitting.hpp"
#include "sim/vehicles/vehicles.hpp"
#include "sim/weather/weather.hpp"

namespace unmoor {
namespace {

constexpr u64 ticks_per_save = 20;
constexpr u64 ticks_per_eviction = 100;

}  // namespace

Result<> tick_world(World& world) {
    ++world.record.tick;
    world.light.settle();
    pass_time(world);
    tick_weather(world);
    tick_blocks(world);
    UNMOOR_TRY(tick_fluids(world));
    judge_loads(world);
    carry_held_groups(world);
    take_orders(world);
    fit_crafts(world);
    run_joints(world);
    request_group_terrain(world);
    UNMOOR_TRY(admit_terrain(world));
    weigh_riders(world);
    wake_floating_groups(world);
    move_groups(world);
    measure_strides(world);
    crush_entities(world);
    batter_blocks(world);
    spread_heat(world);
    land_falling_blocks(world);
    crumble_debris(world);
    tick_entities(world);
    set_off_blasts(world);
    spawn_creatures(world);
    UNMOOR_TRY(tick_players(world));
    run_group_hooks(world);
    settle_light(world);
    if (world.record.tick % ticks_per_save == 0) begin_save(world);
    if (world.options.unload && world.record.tick % ticks_per_eviction == 0) evict_terrain(world);
    return {};
}

void settle_light(World& world) {
    world.light.settle();
    for (const auto& [pos, box] : world.light.take_changes()) world.events.emplace_back(LightChanged{box});
}

}  // namespace unmoor
