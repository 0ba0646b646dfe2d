#include "systems/creatures/creatures.hpp"

#include "model/daytime.hpp"
#include "model/entity_view.hpp"
#include "motion/fluid_sample.hpp"
#include "motion/volume_solid.hpp"
#include "motion/walker.hpp"
#include "systems/blasts/blast.hpp"
#include "systems/creatures/mind.hpp"
#include "systems/creatures/spawning.hpp"
#include "systems/creatures/summon.hpp"
#include "systems/weather/weather.hpp"
#include "voxel/raycast.hpp"
#include "world/access.hpp"
#include "world/actor_motion.hpp"
#include "world/actors.hpp"
#include "world/dropped_items.hpp"
#include "world/drops.hpp"
#include "world/events.hpp"

namespace unmoor {

namespace {

/// How long (ticks) a dead one is seen to fall, and how long sunlight keeps one burning.
constexpr int dying_ticks = 16;
constexpr int sunburn_ticks = 41;

bool is_sunlit(const World& world, const Surroundings& around, WorldPos head) {
    if (daylight(time_of_day(world.record.day_tick)) < 0.9 || weather_of(world) != Weather::clear) return false;
    if (world.terrain.light(cell_of(head)).sky() < Light::max_level) return false;
    return !cast_ray(std::span(around.volumes).subspan(1), head, {0, 1, 0}, 32.0);
}

}  // namespace

bool tick_creature(World& world, Actor& creature) {
    ActorRecord& record = creature.record;
    const CreatureType& type = (*world.content)[record.kind];
    const EntityView before = view_of(world, creature);
    const Surroundings around =
        surroundings_of(world, record.footing, 4.0 + glm::length(record.velocity) * tick_seconds);
    // One that is seated stays where it is, as a player does.
    const WalkInput input = record.health.alive() && !record.seat ? decide(world, creature, around) : WalkInput();
    const double drop =
        record.seat ? 0.0 : move_entity(world, creature, around, input, {.swim_depth = type.height * 0.5});
    if (!record.health.alive()) return --record.wait > 0;
    if (type.charge && creature.get<Mind>().fuse >= type.charge->fuse) {
        world.get<PendingBlasts>().all.push_back(
            {bounds_of(world, creature).center(), type.charge->radius, type.charge->fiery, type.name});
        return false;
    }

    const WorldPos head = position_of(world, creature) + Vec3(0, type.height * 0.9, 0);
    const Contact contact = sense(around.solids, bounds_of(world, creature));
    if (type.burns_in_daylight && record.health.burning == 0 && is_sunlit(world, around, head)) {
        record.health.burning = sunburn_ticks;
    }
    hurt_creature(world, creature, track_fall(record.health, drop, creature.grounded, contact));
    hurt_creature(world, creature,
                  tick_exposure(record.health, contact, sample_fluid_at(around.solids, head).fluid != nullptr,
                                record.health.burning > 0 && is_raining_at(world, head)));
    record.kept |= record.footing.frame != VolumeId::world && !type.hostile();

    const EntityView after = view_of(world, creature);
    const bool turned =
        std::abs(after.look.yaw - before.look.yaw) + std::abs(after.look.pitch - before.look.pitch) > 1e-3;
    if (turned || after.hurt != before.hurt || after.burning != before.burning || after.striking != before.striking) {
        entity_changed(creature);
    }
    return true;
}

bool hurt_creature(World& world, Actor& creature, const Harm& harm) {
    ActorRecord& record = creature.record;
    const CreatureType& type = (*world.content)[record.kind];
    if (!type.lives() || harm.points <= 0.0) return false;
    // Animals belong to whoever keeps the land or the ship that they are on.
    const Cell place = cell_of(record.footing.feet);
    const bool is_kept = !type.hostile() && !keeper_of(world, record.footing.frame, place).empty();
    if (is_kept && !harm.agent.player.empty() && !may_change(world, harm.agent, record.footing.frame, place)) {
        return false;
    }
    if (!try_damage(record.health, allowed_damage(world, creature, harm))) return false;
    entity_changed(creature);
    if (record.health.alive()) {
        startle(world, creature, harm.by);
        return true;
    }
    record.wait = dying_ticks;
    world.emit(ActorDied{creature, harm});
    Random random(keyed(world.random_key(), raw(record.id)));
    std::vector<ItemStack> drops = roll_drops(*world.content, type.drops, 0, Tool::none, random);
    record.inventory.for_each_stack([&](ItemStack& stack) { drops.push_back(std::exchange(stack, {})); });
    scatter_items(world, {record.footing.frame, record.footing.feet + Vec3(0, 0.2, 0)}, drops, random);
    return true;
}

bool is_striking(const Actor& creature) {
    return creature.get<Mind>().strike_in > mind_rules.strike_ticks * 2 / 3 || creature.get<Mind>().fuse > 0;
}

void install_creatures(Registry& registry) {
    registry.rules.insert(registry.rules.end(), {rule::mob_spawning, rule::max_creatures});
    registry.drivers["creature"] = tick_creature;
    registry.every_tick(Phase::after_entities, "spawn_creatures", spawn_creatures);
    registry.listen<HarmRequest>([](World& world, HarmRequest& request) {
        if (!request.victim.is_player()) request.has_landed = hurt_creature(world, request.victim, request.harm);
    });
    registry.listen<EntityRelocated>([](World&, EntityRelocated& event) {
        auto* mind = event.entity.find<Mind>();
        if (!mind) return;
        mind->path.clear();
        mind->frame = event.entity.record.footing.frame;
    });
}

}  // namespace unmoor
