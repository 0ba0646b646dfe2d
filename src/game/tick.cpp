#include "game/tick.hpp"

#include "base/profile.hpp"
#include "base/zone_stack.hpp"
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

/// Runs the steps of the systems, each in a zone of its own name.
class PhaseRunner {
public:
    explicit PhaseRunner(World& world) : world_(world) {}

    Result<> run(Phase phase) {
        for (const Registry::Step& step : world_.registry.steps[raw(phase)]) {
            if (is_measured_ || !step.run) {
                UNMOOR_TRY(run_in_zone(step));
                continue;
            }
            // An idle step takes a few nanoseconds, which is less than a whole zone would.
            zones_.push(step.zone->name);
            step.run(world_);
            zones_.pop();
        }
        return {};
    }

private:
    Result<> run_in_zone(const Registry::Step& step) {
        const ProfileZone zone(*step.zone);
        if (!step.run) return step.run_or_fail(world_);
        step.run(world_);
        return {};
    }

    World& world_;
    ZoneStack& zones_ = ZoneStack::of_this_thread();
    bool is_measured_ = zones_are_measured();
};

}  // namespace

Result<> tick_world(World& world) {
    UNMOOR_ZONE("tick_world");
    PhaseRunner phases(world);
    ++world.record.tick;
    world.light.settle(WorldLight::tick_budget);
    UNMOOR_TRY(phases.run(Phase::begin));
    UNMOOR_IN_ZONE(tick_blocks, world);
    UNMOOR_TRY(phases.run(Phase::control));
    UNMOOR_IN_ZONE(run_joints, world);
    UNMOOR_IN_ZONE(request_group_terrain, world);
    UNMOOR_TRY(UNMOOR_IN_ZONE(admit_terrain, world));
    UNMOOR_TRY(phases.run(Phase::before_physics));
    UNMOOR_IN_ZONE(move_groups, world);
    UNMOOR_IN_ZONE(measure_strides, world);
    UNMOOR_TRY(phases.run(Phase::after_physics));
    UNMOOR_IN_ZONE(tick_entities, world);
    UNMOOR_TRY(phases.run(Phase::after_entities));
    UNMOOR_TRY(phases.run(Phase::players));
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
