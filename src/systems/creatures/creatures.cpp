#include "systems/creatures/creatures.hpp"

#include "model/daytime.hpp"
#include "model/entity_view.hpp"
#include "systems/actions/actions.hpp"
#include "systems/blasts/blast.hpp"
#include "systems/creatures/errands.hpp"
#include "systems/creatures/locomotion.hpp"
#include "systems/creatures/mind.hpp"
#include "systems/creatures/scripted_mind.hpp"
#include "systems/creatures/spawning.hpp"
#include "systems/creatures/summon.hpp"
#include "systems/creatures/tether.hpp"
#include "systems/vehicles/seats.hpp"
#include "systems/weather/weather.hpp"
#include "voxel/raycast.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/dropped_items.hpp"
#include "world/drops.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"

namespace unmoor {

namespace {

/// How long (ticks) a dead one is seen to fall, and how long sunlight keeps one burning.
constexpr int dying_ticks = 16;
constexpr int sunburn_ticks = 41;

/// One that picks items up looks for them this often.
constexpr u64 gathering_ticks = 5;

bool is_sunlit(const World& world, WorldPos head) {
    if (daylight(time_of_day(world.record.day_tick)) < 0.9 || weather_of(world) != Weather::clear) return false;
    if (world.terrain.light(cell_of(head)).sky() < Light::max_level) return false;
    const std::vector<NamedVolume> near = volumes_near(world, WorldBounds{head, head}.grown(4.0));
    return !cast_ray(std::span(near).subspan(1), head, {0, 1, 0}, 32.0);
}

/// One tick of a creature that goes by moves.
CreatureStep step_by_move(World& world, Actor& creature, bool has_script) {
    auto& move = creature.get<CreatureMove>();
    if (!std::exchange(move.is_resumed, true) && !creature.grounded) {
        std::tie(creature.grounded, creature.blocked, creature.swimming) =
            std::tuple(move.grounded, move.blocked, move.swimming);
    }
    if (!has_script && (*world.content)[creature.record.kind].medium != Medium::land) follow_instinct(world, creature);
    const CreatureStep step = step_creature_along(world, creature, make_move(world, creature));
    std::tie(move.grounded, move.blocked, move.swimming) =
        std::tuple(creature.grounded, creature.blocked, creature.swimming);
    return step;
}

/// Lets its move, or else the engine's own mind, move it by one tick.
CreatureStep think_and_step(World& world, Actor& creature) {
    const ActorRecord& record = creature.record;
    // The group that it sat on is gone, or a claim shuts it out.
    if (record.seat && (record.footing.frame == VolumeId::world || !may_stay_seated(world, creature))) {
        leave_seat(world, creature);
    }
    const MindRule* script = mind_rule_of(world, creature);
    if (script) tick_mind(world, creature, *script);
    const bool goes_by_moves = script || (*world.content)[record.kind].medium != Medium::land ||
                               std::as_const(creature).get<CreatureMove>().order.kind != MoveKind::none;
    if (goes_by_moves && record.health.alive()) return step_by_move(world, creature, script != nullptr);
    creature.erase<CreatureMove>();
    const Surroundings around = surroundings_of_creature(world, creature);
    const WalkInput input = record.health.alive() && !record.seat ? decide(world, creature, around) : WalkInput();
    return step_creature(world, creature, around, input);
}

/// Null if it was no actor, or one that is not in memory.
const Actor* attacker_in(World& world, const Harm& harm) {
    return harm.creature != ActorId::none ? world.find_actor(harm.creature) : world.find_player(harm.by);
}

}  // namespace

bool tick_creature(World& world, Actor& creature) {
    ActorRecord& record = creature.record;
    const CreatureType& type = (*world.content)[record.kind];
    const EntityView before = view_of(world, creature);
    const CreatureStep step = think_and_step(world, creature);
    run_tether(world, creature);
    if (!record.health.alive()) return --record.wait > 0;
    if (type.charge && creature.get<Mind>().fuse >= type.charge->fuse) {
        world.get<PendingBlasts>().all.push_back(
            {bounds_of(world, creature).center(), type.charge->radius, type.charge->fiery, type.name, record.owner});
        return false;
    }

    const WorldPos head = position_of(world, creature) + Vec3(0, type.height * 0.9, 0);
    if (type.burns_in_daylight && record.health.burning == 0 && is_sunlit(world, head)) {
        record.health.burning = sunburn_ticks;
    }
    if (type.medium != Medium::air) {
        hurt_creature(world, creature, track_fall(record.health, step.drop, creature.grounded, step.contact));
    }
    const bool lacks_breath =
        type.breathes == Breathing::air
            ? step.is_head_in_fluid
            : type.breathes == Breathing::water && !step.is_head_in_fluid && !is_in_water(world, creature);
    hurt_creature(world, creature,
                  tick_exposure(record.health, step.contact, lacks_breath,
                                record.health.burning > 0 && is_raining_at(world, head)));
    if (type.picks_up && creature.active() && (world.record.tick + raw(record.id)) % gathering_ticks == 0) {
        world.get<Errands>().gatherers.push_back(record.id);
    }
    record.kept |= record.footing.frame != VolumeId::world && !type.hostile();

    const EntityView after = view_of(world, creature);
    const bool turned =
        std::abs(after.look.yaw - before.look.yaw) + std::abs(after.look.pitch - before.look.pitch) > 1e-3;
    if (turned || after.hurt != before.hurt || after.burning != before.burning || after.striking != before.striking) {
        entity_changed(creature);
    }
    return true;
}

Result<> check_harm_to_creature(const World& world, const Agent& by, const Actor& creature) {
    const Footing& footing = creature.record.footing;
    const Cell place = cell_of(footing.feet);
    if (by.player.empty() || (*world.content)[creature.record.kind].hostile() ||
        keeper_of(world, footing.frame, place).empty()) {
        return {};
    }
    return check_access(world, by, footing.frame, place);
}

bool hurt_creature(World& world, Actor& creature, const Harm& harm) {
    ActorRecord& record = creature.record;
    const CreatureType& type = (*world.content)[record.kind];
    if (!type.lives() || harm.points <= 0.0) return false;
    if (!check_harm_to_creature(world, harm.agent, creature)) return false;
    if (!try_damage(record.health, allowed_damage(world, creature, harm))) return false;
    entity_changed(creature);
    const Actor* attacker = attacker_in(world, harm);
    tell_mind(world, creature,
              {.what = record.health.alive() ? MindEvent::What::hurt : MindEvent::What::died,
               .other = attacker ? attacker->record.id : ActorId::none,
               .points = harm.points});
    if (record.health.alive()) {
        if (mind_rule_of(world, creature)) return true;
        type.medium == Medium::land ? startle(world, creature, harm.by) : startle_instinct(world, creature, attacker);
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
    const int strike_in = std::max(creature.get<Mind>().strike_in, creature.get<CreatureMove>().strike_in);
    return strike_in > mind_rules.strike_ticks * 2 / 3 || creature.get<Mind>().fuse > 0;
}

void install_creatures(Registry& registry) {
    registry.rules.insert(registry.rules.end(), {rule::mob_spawning, rule::max_creatures});
    registry.drivers["creature"] = tick_creature;
    registry.every_tick(Phase::after_entities, "spawn_creatures", spawn_creatures);
    install_moves(registry);
    registry.add_component<Tether>();
    registry.listen<CreatureUsed>([](World& world, CreatureUsed& use) {
        const MindRule* rule = mind_rule_of(world, use.creature);
        if (!rule || !rule->hears[raw(MindEvent::What::used)]) return;
        use.is_taken = true;
        if (use.is_repeat) return;
        tell_mind(world, use.creature, {.what = MindEvent::What::used, .other = use.actor.record.id});
    });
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
