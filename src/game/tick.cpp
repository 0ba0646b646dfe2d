#include "game/tick.hpp"

#include "base/profile.hpp"
#include "world/actor_motion.hpp"
#include "world/actors.hpp"
#include "world/block_ticks.hpp"
#include "world/cut_off.hpp"
#include "world/dynamics.hpp"
#include "world/group_hooks.hpp"
#include "world/islands.hpp"
#include "world/joints.hpp"
#include "world/saving.hpp"
#include "world/streaming.hpp"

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
