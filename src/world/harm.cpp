#include "world/harm.hpp"

#include <algorithm>
#include "world/actors.hpp"
#include "world/before.hpp"
#include "world/events.hpp"

namespace unmoor {

namespace {

/// Metres, and m/s.
constexpr double abyss_depth = 64.0;
constexpr double knockback_speed = 6.0;
constexpr double knockback_lift = 5.0;

/// A fall is counted this much (m) shorter, so that rounding never makes one of whole blocks cost a point more.
constexpr double fall_tolerance = 0.05;
/// Breath comes back this many times as fast as it goes.
constexpr int breathing_rate = 5;

}  // namespace

Harm tick_exposure(Health& health, const Contact& contact, bool head_in_fluid, bool rained_on) {
    health.immune_ticks = std::max(0, health.immune_ticks - 1);
    health.burning = contact.wet || rained_on ? 0 : std::max(0, health.burning - 1);
    if (contact.consumes && !contact.wet) health.burning = vital_rules.burn_ticks;
    health.air =
        head_in_fluid ? health.air - 1 : std::min(vital_rules.max_air, std::max(0, health.air) + breathing_rate);
    if (health.air <= -ticks_per_second) {
        health.air = 0;
        return {vital_rules.drowning_damage, HarmKind::drowning};
    }
    if (contact.damage > 0) {
        return {static_cast<double>(contact.damage), contact.hot ? HarmKind::fire : HarmKind::prick};
    }
    return {health.burning % ticks_per_second == 1 ? 1.0 : 0.0, HarmKind::fire};
}

Harm track_fall(Health& health, double drop, bool grounded, const Contact& contact) {
    const bool caught = contact.wet || contact.climbable || contact.pace < 1.0;
    health.metres_fallen = caught || drop < -1e-3 ? 0.0 : health.metres_fallen + std::max(0.0, drop);
    if (!grounded) return {};
    return {std::max(0.0, std::ceil(std::exchange(health.metres_fallen, 0.0) - vital_rules.safe_fall - fall_tolerance)),
            HarmKind::fall};
}

bool try_damage(Health& health, double points) {
    if (points <= 0.0 || health.immune_ticks > 0 || !health.alive()) return false;
    health.points = std::max(0.0, health.points - points);
    health.immune_ticks = vital_rules.immune_ticks;
    return true;
}

bool is_in_abyss(WorldPos feet) {
    return feet.xyz.y < world_limits.min.y - abyss_depth;
}

Vec3 knockback(WorldPos from, WorldPos victim) {
    const Vec3 away = (victim - from) * Vec3(1, 0, 1);
    return away * (knockback_speed / std::max(glm::length(away), 1e-3)) + Vec3(0, knockback_lift, 0);
}

bool hurt(World& world, Actor& victim, const Harm& harm) {
    const double before = victim.record.health.points;
    if (harm.points <= 0.0 || !world.emit(HarmRequest{victim, harm}).has_landed) return false;
    if (Actor* culprit = harm.by == harm.agent.player ? world.find_player(harm.by) : nullptr;
        culprit && culprit != &victim) {
        culprit->safe_until = 0;
        culprit->record.statistics.add(Statistic::damage_dealt, before - victim.record.health.points);
        if (!victim.record.health.alive()) culprit->record.statistics.add(Statistic::kills);
    }
    return true;
}

double allowed_damage(World& world, const Actor& victim, const Harm& harm) {
    if (victim.record.health.immune_ticks > 0 || !victim.record.health.alive()) return 0.0;
    // Whoever was spared this would fall for ever.
    if (harm.kind == HarmKind::abyss) return harm.points;
    const BeforeDamage asked = world.emit(BeforeDamage{victim, harm, harm.points});
    return asked.answer ? asked.points : 0.0;
}

void knock_away(World& world, Actor& victim, Vec3 velocity) {
    if (!victim.is_player()) {
        victim.record.velocity = velocity;
        victim.grounded = false;
    } else if (!victim.record.flying) {
        world.emit(PlayerShoved{victim.record.name, velocity});
    }
}

void set_alight(Actor& victim) {
    if (victim.record.mode == GameMode::creative) return;
    victim.record.health.burning = vital_rules.burn_ticks;
    entity_changed(victim);
}

}  // namespace unmoor
