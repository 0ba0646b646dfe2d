#include "systems/survival/survival.hpp"

#include "model/outfits.hpp"
#include "model/speeds.hpp"
#include "model/stacks.hpp"
#include "motion/stance.hpp"
#include "motion/volume_solid.hpp"
#include "systems/plants/callbacks.hpp"
#include "systems/sleep/sleep.hpp"
#include "systems/teams/teams.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"
#include "world/belongings.hpp"
#include "world/dropped_items.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/islands.hpp"
#include "world/players.hpp"
#include "world/sea_query.hpp"
#include "world/site.hpp"
#include "world/spawn_point.hpp"

namespace unmoor {

namespace {

/// A fall of this many metres tramples farmland.
constexpr double trampling_fall = 1.5;
/// A player who has respawned cannot be attacked for this many ticks, unless they attack first.
constexpr u64 grace_ticks = 100;

/// Whether the harm comes to the player, as against a fall or a dive of their own.
bool is_attack(HarmKind cause) {
    return cause == HarmKind::melee || cause == HarmKind::shot || cause == HarmKind::blast ||
           cause == HarmKind::crush || cause == HarmKind::crash || cause == HarmKind::fire ||
           cause == HarmKind::lightning;
}

std::string obituary(const Harm& harm) {
    switch (harm.kind) {
    case HarmKind::fall: return "You fell too far";
    case HarmKind::drowning: return "You drowned";
    case HarmKind::fire: return "You burned";
    case HarmKind::prick: return "You were pricked once too often";
    case HarmKind::hunger: return "You starved";
    case HarmKind::melee: return text("The {} got you", replace_all(harm.by, "_", " "));
    case HarmKind::crush:
        return harm.by.empty() ? "You were crushed by a falling block"
                               : text("You were crushed by a block thrown by {}", harm.by);
    case HarmKind::blast:
        return harm.by.empty() ? "You were blown up" : text("The {} blew you up", replace_all(harm.by, "_", " "));
    case HarmKind::shot: return harm.by.empty() ? "You were shot" : text("You were shot by {}", harm.by);
    case HarmKind::lightning: return "You were struck by lightning";
    case HarmKind::crash: return "You died in a crash";
    case HarmKind::abyss: break;
    }
    return "You fell out of the world";
}

void die(World& world, Actor& player, const Harm& harm) {
    ActorRecord& record = player.record;
    player.get<Survival>().death = obituary(harm);
    record.statistics.add(Statistic::deaths);
    world.emit(ActorDied{player, harm});
    if (world.record.rules[rule::keep_inventory] != 0) return;
    std::vector<ItemStack> stacks;
    record.inventory.for_each_stack([&](ItemStack& stack) { stacks.push_back(std::exchange(stack, {})); });
    Random random(keyed(world.random_key(), fnv1a(record.name)));
    scatter_items(world, {record.footing.frame, record.footing.feet + Vec3(0, 0.5, 0)}, stacks, random);
}

Contact contact_of(const World& world, const Actor& player) {
    const WorldBounds body = player_bounds(position_of(world, player));
    const VolumeId frame = player.record.footing.frame;
    const Stance stance = stance_on(frame, world.find_volume(frame)->pose().rotation, body.half_size());
    return sense(volumes_near(world, body.grown(1.0)), stance.swayed(body));
}

void digest(World& world, Actor& player) {
    Hunger& hunger = player.get<Survival>().hunger;
    Health& health = player.record.health;
    if (world.record.rules.difficulty() == Difficulty::peaceful) hunger.food = vital_rules.max_food;
    if (hunger.exhaustion >= vital_rules.exhaustion_per_food) {
        hunger.exhaustion -= vital_rules.exhaustion_per_food;
        if (hunger.saturation <= 0.0) hunger.food = std::max(0, hunger.food - 1);
        hunger.saturation = std::max(0.0, hunger.saturation - 1.0);
    }
    const bool heals = hunger.food >= vital_rules.healing_food && health.points < vital_rules.max_health;
    hunger.ticks = heals || hunger.food == 0 ? hunger.ticks + 1 : 0;
    if (hunger.ticks < vital_rules.metabolism_ticks) return;
    hunger.ticks = 0;
    if (heals) {
        health.points = std::min(vital_rules.max_health, health.points + 1.0);
        exhaust(player, vital_rules.healing_exhaustion);
    } else {
        hurt_player(world, player, {1.0, HarmKind::hunger});
    }
}

Result<> tick_player(World& world, Actor& player) {
    ActorRecord& record = player.record;
    if (world.record.tick % ticks_per_second == 0) {
        record.statistics.add(Statistic::seconds_played);
    }
    const WorldPos feet = position_of(world, player);
    if (record.mode == GameMode::creative) {
        record.health = {.points = record.health.points};
        if (!is_in_abyss(feet)) return {};
        UNMOOR_LET(spawn, spawn_footing(world));
        place_actor(world, player, spawn);
        return {};
    }
    const WorldPos eye = eye_above(feet);
    const bool head_in_fluid = sample_fluid_at(world, eye).fluid != nullptr;
    hurt_player(world, player,
                tick_exposure(record.health, contact_of(world, player), head_in_fluid,
                              record.health.burning > 0 && is_raining_at(world, eye)));
    if (is_in_abyss(feet)) hurt_player(world, player, {vital_rules.max_health, HarmKind::abyss});
    if (record.health.alive()) digest(world, player);
    return {};
}

Result<> tick_players(World& world) {
    for (Actor& player : world.online_players()) {
        if (player.active()) UNMOOR_TRY(tick_player(world, player));
    }
    return {};
}

Result<Footing> respawn_footing(World& world, const Actor& player) {
    if (const std::optional<Footing> given = given_spawn(world, player)) {
        UNMOOR_TRY(load_group(world, given->frame));
        if (world.find_volume(given->frame)) return *given;
    }
    UNMOOR_LET(bed, bedside(world, player));
    if (bed) return *bed;
    if (player.get<Sleep>().bed) tell(world, player, "Your bed is gone, or has no room beside it");
    return spawn_footing(world);
}

}  // namespace

bool hurt_player(World& world, Actor& player, const Harm& harm) {
    ActorRecord& record = player.record;
    if (record.mode == GameMode::creative || harm.points <= 0.0) return false;
    if (world.record.tick < player.safe_until && is_attack(harm.kind)) return false;
    const bool armoured = harm.kind == HarmKind::melee || harm.kind == HarmKind::prick || harm.kind == HarmKind::fire ||
                          harm.kind == HarmKind::crush || harm.kind == HarmKind::blast || harm.kind == HarmKind::shot;
    const double share = armoured ? record.inventory.armour_points(*world.content) * vital_rules.armour_share : 0.0;
    const double before = record.health.points;
    const double severity =
        harm.creature == ActorId::none ? 1.0 : creature_damage_shares[raw(world.record.rules.difficulty())];
    const double points = severity * allowed_damage(world, player, harm);
    if (!try_damage(record.health, points * (1.0 - std::min(share, vital_rules.max_armour_share)))) return false;
    for (ItemStack& piece : record.inventory.armour) {
        if (armoured) wear_down(*world.content, piece, std::max(1, static_cast<int>(points / 4.0)));
    }
    record.statistics.add(Statistic::damage_taken, before - record.health.points);
    exhaust(player, vital_rules.fighting_exhaustion);
    player.get<Sleep>().asleep_since.reset();
    if (!record.health.alive()) die(world, player, harm);
    return true;
}

void exhaust(Actor& player, double amount) {
    if (player.record.mode != GameMode::creative) player.get<Survival>().hunger.exhaustion += amount;
}

void move_player(World& world, Actor& player, const Footing& to, Vec3 moved, bool grounded, bool sprinting) {
    ActorRecord& record = player.record;
    const bool jumped = player.grounded && !grounded && moved.y > 0.1;
    set_footing(world, player, to);
    player.grounded = grounded;
    record.velocity = moved / tick_seconds;
    if (!record.health.alive()) return;

    const Contact contact = contact_of(world, player);
    const double metres = std::hypot(moved.x, moved.z);
    record.statistics.add(record.flying              ? Statistic::metres_flown
                          : contact.wet && !grounded ? Statistic::metres_swum
                                                     : Statistic::metres_walked,
                          metres);
    exhaust(player, metres * (sprinting ? vital_rules.sprinting_exhaustion : vital_rules.walking_exhaustion));
    if (jumped) {
        record.statistics.add(Statistic::jumps);
        exhaust(player, vital_rules.jumping_exhaustion);
    }
    if (grounded && record.health.metres_fallen - moved.y > trampling_fall) {
        Site floor(world, to.frame, cell_of(to.feet - Vec3(0, 0.1, 0)), player.agent());
        if (floor.type().has(behaviour::farmland) && floor.allows(Access::build)) {
            floor.become(Change::revert);
        }
    }
    // A fall is not softened by a hit just before it.
    const double weight = std::as_const(player).get<Speeds>().gravity;
    const Harm landing = track_fall(record.health, -moved.y * weight, grounded, contact);
    if (landing.points > 0.0) record.health.immune_ticks = 0;
    hurt_player(world, player, landing);
}

bool can_eat(const World& world, const Actor& player) {
    return (*world.content)[player.record.inventory.held().item].food &&
           player.get<Survival>().hunger.food < vital_rules.max_food;
}

void eat(World& world, Actor& player) {
    if (!can_eat(world, player)) return;
    const ItemType& item = (*world.content)[player.record.inventory.held().item];
    const Food food = item.food.value_or(Food());
    Hunger& hunger = player.get<Survival>().hunger;
    hunger.food = std::min(vital_rules.max_food, hunger.food + food.hunger);
    hunger.saturation = std::min<double>(hunger.food, hunger.saturation + food.saturation);
    player.record.statistics.add(Statistic::meals);
    use_up_held(world, player, item.remainder);
}

Result<> respawn(World& world, Actor& player) {
    ActorRecord& record = player.record;
    if (record.health.alive()) return {};
    UNMOOR_LET(place, respawn_footing(world, player));
    record.health = {};
    player.get<Survival>() = {};
    player.safe_until = world.record.tick + grace_ticks;
    place_actor(world, player, place);
    return {};
}

void install_survival(Registry& registry) {
    registry.rules.push_back(rule::keep_inventory);
    registry.add_component<Survival>();
    registry.add_component<ChosenSkin>();
    registry.every_tick(Phase::players, "tick_players", tick_players);
    registry.listen<HarmRequest>([](World& world, HarmRequest& request) {
        if (request.victim.is_player()) request.has_landed = hurt_player(world, request.victim, request.harm);
    });
}

}  // namespace unmoor
