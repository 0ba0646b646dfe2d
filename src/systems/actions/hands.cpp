#include "systems/actions/hands.hpp"

#include "model/dig.hpp"
#include "model/entity_view.hpp"
#include "systems/actions/actions.hpp"
#include "systems/actions/seat_reach.hpp"
#include "systems/actions/shooting.hpp"
#include "systems/fire/flames.hpp"
#include "systems/survival/survival.hpp"
#include "systems/vehicles/seats.hpp"
#include "voxel/raycast.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/before.hpp"
#include "world/players.hpp"
#include "world/relocation.hpp"
#include "world/site.hpp"

namespace unmoor {

namespace {

constexpr u64 swing_ticks = 4;
/// An arm goes on swinging for this long after digging has begun, and a refusal is not repeated for as long.
constexpr u64 patience_ticks = 2 * ticks_per_second;

void swing(const World& world, Actor& actor) {
    actor.swings_until = world.record.tick + swing_ticks;
}

bool is_in_reach(const World& world, const Actor& actor, VolumeId volume, Cell cell) {
    return actor.active() && can_reach(world, actor, volume, cell);
}

bool is_in_striking_reach(const World& world, const Actor& actor, const Actor& other) {
    const double distance = bounds_of(world, other).distance_to(eye_above(position_of(world, actor)));
    return distance <= player_rules.strike_reach + player_rules.reach_slack;
}

/// Tells a player what is in the way, though not over and over.
bool has_access(World& world, Actor& actor, VolumeId volume, Cell cell, Access access) {
    const Result<> allowed = check_access(world, actor.agent(), volume, cell, access);
    if (u64& quiet_until = actor.get<Hands>().quiet_until; !allowed && world.record.tick >= quiet_until) {
        tell(world, actor, "You cannot: " + allowed.error().message);
        quiet_until = world.record.tick + patience_ticks;
    }
    return static_cast<bool>(allowed);
}

/// Where the block is now, if they may dig it.
std::optional<Hands::Digging> swing_at(World& world, Actor& actor, VolumeId volume, Cell cell) {
    const Relocation way = follow(world, volume, cell);
    const Hands::Digging target{way.to, way.to == volume ? cell : way.apply(cell), world.record.tick};
    if (!is_in_reach(world, actor, target.volume, target.cell)) return std::nullopt;
    swing(world, actor);
    return has_access(world, actor, target.volume, target.cell, Access::dig) ? std::optional(target) : std::nullopt;
}

Click relocated(const Click& click, const Relocation& way) {
    const Cell cell = way.apply(click.cell);
    const Quat& turn = way.pose.rotation;
    return {cell, nearest_face(turn * Vec3(offset_of(click.face))), way.apply(click.point), turn * click.direction};
}

/// The nearest other player whom an actor looks at, within `reach` metres; null for none.
const Actor* player_in_sight(World& world, const Actor& actor, double reach) {
    const WorldPos eye = eye_above(position_of(world, actor));
    const Actor* nearest = nullptr;
    for (const Actor* other : living_near(world, WorldBounds{eye, eye}.grown(reach))) {
        if (other == &actor || !other->is_player()) continue;
        const auto distance = distance_into(bounds_of(world, *other).grown(0.1), eye, actor.record.look.direction());
        if (distance && *distance <= reach) std::tie(nearest, reach) = std::pair(other, *distance);
    }
    return nearest;
}

}  // namespace

bool is_swinging(const World& world, const Actor& actor) {
    const std::optional<Hands::Digging>& digging = actor.get<Hands>().digging;
    return world.record.tick < actor.swings_until ||
           (digging && world.record.tick < digging->since + patience_ticks + swing_ticks);
}

void begin_digging(World& world, Actor& actor, VolumeId volume, Cell cell) {
    if (const std::optional<Hands::Digging> target = swing_at(world, actor, volume, cell)) {
        actor.get<Hands>().digging = target;
    }
}

Result<> finish_digging(World& world, Actor& actor, VolumeId volume, Cell cell) {
    actor.get<Hands>().was_hasty = false;
    if ((*world.content)[actor.record.inventory.held().item].scripted_attack) return fail("what is held does not dig");
    const std::optional<Hands::Digging> target = swing_at(world, actor, volume, cell);
    if (!target) return fail("it is out of reach, or not theirs");
    const std::optional<Hands::Digging> begun = std::exchange(actor.get<Hands>().digging, std::nullopt);
    if (actor.record.mode != GameMode::creative) {
        actor.get<Hands>().was_hasty = true;
        if (!begun) return fail("digging has not begun");
        const Content& content = *world.content;
        const Relocation since = follow(world, begun->volume, begun->cell);
        const std::optional<int> ticks =
            dig_ticks(*content[world.find_volume(target->volume)->block(target->cell)].type,
                      content[actor.record.inventory.held().item]);
        if (since.to != target->volume || since.apply(begun->cell) != target->cell || !ticks ||
            world.record.tick - begun->since < static_cast<u64>(*ticks / 2)) {
            return fail("it has not been dug for long enough");
        }
        actor.get<Hands>().was_hasty = false;
    }
    return break_block(world, actor, target->volume, target->cell);
}

Result<> click_block(World& world, Actor& actor, VolumeId volume, const Click& click, bool sneaking) {
    const Relocation way = follow(world, volume, click.cell);
    const Click now = way.to == volume ? click : relocated(click, way);
    if (!is_in_reach(world, actor, way.to, now.cell)) return fail("it is out of reach");
    if (Site seat(world, way.to, now.cell, actor.agent());
        is_passenger_seat(world, way.to, now.cell) && !seat.allows(Access::use)) {
        if (sneaking) return {};
        const BeforeUseBlock asked = world.emit(BeforeUseBlock{actor, seat});
        if (asked.answer && !asked.sneaking) take_seat(seat, actor);
        return asked.answer;
    }
    if (!has_access(world, actor, way.to, now.cell, Access::use)) return fail("it is not theirs");
    swing(world, actor);
    Result<> used = use_block(world, actor, way.to, now, sneaking);
    // This tells the player if the block could not be placed because of a claim.
    if (!used) has_access(world, actor, way.to, now.cell + offset_of(now.face), Access::build);
    return used;
}

bool click_creature(World& world, Actor& actor, ActorId creature, bool is_repeat) {
    Actor* target = world.entities.get(creature);
    if (!target || !actor.active() || !target->active() || role_of(world, *target) != EntityRole::creature ||
        !is_in_striking_reach(world, actor, *target)) {
        return false;
    }
    if (actor.get<Hands>().used_creature_at == world.record.tick) return true;
    if (world.emit(BeforeUseCreature{actor, *target}).answer &&
        !world.emit(CreatureUsed{actor, *target, is_repeat}).is_taken) {
        return false;
    }
    actor.get<Hands>().used_creature_at = world.record.tick;
    swing(world, actor);
    return true;
}

void click_from_seat(World& world, Actor& actor, bool is_right) {
    const std::optional<Cell> seat = actor.record.seat;
    std::optional<u64>& last = actor.get<Hands>().seat_clicked_at[is_right ? 1 : 0];
    if (std::exchange(last, world.record.tick) == world.record.tick) return;
    if (seat) world.emit(SeatClicked{actor, *seat, is_right});
    if (is_right) return use_from_seat(world, actor);
    world.emit(TriggerPulled{actor});
}

void beat_flame(World& world, Actor& actor, VolumeId volume, Cell cell) {
    if (is_in_reach(world, actor, volume, cell) && has_access(world, actor, volume, cell, Access::use)) {
        douse({world, volume, cell, actor.agent()});
    }
}

Result<> strike_entity(World& world, Actor& actor, ActorId victim) {
    Actor* target = world.entities.get(victim);
    if (!target || !actor.active()) return fail("there is nothing to strike");
    if ((*world.content)[actor.record.inventory.held().item].scripted_attack) {
        return fail("what is held does not strike");
    }
    if (!is_in_striking_reach(world, actor, *target)) return fail("it is out of reach");
    swing(world, actor);
    return attack(world, actor, *target);
}

Result<> swing_held(World& world, Actor& actor, ActorId creature, VolumeId volume, std::optional<Click> click) {
    if (!actor.active() || !(*world.content)[actor.record.inventory.held().item].scripted_attack) {
        return fail("what is held has no left click of its own");
    }
    if (std::exchange(actor.get<Hands>().swung_at, world.record.tick) == world.record.tick) {
        return fail("it has been swung in this tick already");
    }
    swing(world, actor);
    const WorldPos eye = eye_above(position_of(world, actor));
    const Actor* victim = std::as_const(world.entities).get(creature);
    double distance = player_rules.strike_reach;
    if (victim) {
        click.reset();
        distance = bounds_of(world, *victim).distance_to(eye);
        if (distance > player_rules.strike_reach + player_rules.reach_slack) return fail("it is out of reach");
    } else if (click) {
        const Relocation way = follow(world, volume, click->cell);
        if (!is_in_reach(world, actor, way.to, way.apply(click->cell))) return fail("it is out of reach");
        const GridBounds cube = bounds_of(CellBox::at(click->cell));
        click->point = GridPos(glm::clamp(click->point.xyz, cube.min.xyz, cube.max.xyz));
        if (way.to != std::exchange(volume, way.to)) click = relocated(*click, way);
        distance = glm::length(world.pose_of(volume).to_world(click->point) - eye);
    }
    // A client aims only at creatures, so players are looked for here.
    if (const Actor* player = player_in_sight(world, actor, std::min(distance, player_rules.strike_reach))) {
        victim = player;
        click.reset();
    }
    if (click && !has_access(world, actor, volume, click->cell, Access::use)) return fail("it is not theirs");
    UNMOOR_TRY(world.emit(BeforeUseItem{actor}).answer);
    world.emit(ItemSwung{actor, victim, volume, click});
    return {};
}

void begin_eating(const World& world, Actor& actor) {
    Hands& hands = actor.get<Hands>();
    if (hands.used_creature_at != world.record.tick) hands.eating_since = world.record.tick;
}

void finish_eating(World& world, Actor& actor) {
    const std::optional<u64> since = std::exchange(actor.get<Hands>().eating_since, std::nullopt);
    if (!since || world.record.tick - *since < vital_rules.eating_ticks / 2 || !can_eat(world, actor)) return;
    if (world.emit(BeforeUseItem{actor}).answer) eat(world, actor);
}

void begin_drawing(const World& world, Actor& actor) {
    Hands& hands = actor.get<Hands>();
    if (hands.used_creature_at != world.record.tick) hands.drawing_since = world.record.tick;
}

Result<> let_fly(World& world, Actor& actor) {
    const std::optional<u64> since = std::exchange(actor.get<Hands>().drawing_since, std::nullopt);
    if (!since) return fail("nothing is drawn");
    return shoot_held(world, actor,
                      static_cast<int>(std::min<u64>(world.record.tick - *since, vital_rules.drawing_ticks)));
}

}  // namespace unmoor
