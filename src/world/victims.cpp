#include "sim/entities/victims.hpp"

#include "sim/entities/creatures.hpp"
#include "sim/entities/entities.hpp"
#include "sim/players/players.hpp"
#include "sim/players/survival.hpp"

namespace unmoor {

std::vector<Victim> victims_near(World& world, const WorldBounds& box) {
    std::vector<Victim> victims;
    for (auto& [name, player] : world.players) {
        if (!player.active()) continue;
        if (const WorldBounds bounds = player_bounds(position_of(world, player)); bounds.overlaps(box)) {
            victims.push_back({&player, nullptr, bounds});
        }
    }
    for (auto& [id, entity] : world.entities) {
        if (!(*world.content)[entity.record.kind].lives() || !entity.record.health.alive()) continue;
        if (const WorldBounds bounds = bounds_of(world, entity); bounds.overlaps(box)) {
            victims.push_back({nullptr, &entity, bounds});
        }
    }
    return victims;
}

bool hurt(World& world, const Victim& victim, const Harm& harm) {
    const double before = victim.health().points;
    if (!(victim.player ? hurt_player(world, *victim.player, harm) : hurt_creature(world, *victim.creature, harm))) {
        return false;
    }
    if (Player* culprit = world.find_player(harm.by); culprit && culprit != victim.player) {
        culprit->safe_until = 0;
        culprit->record.statistics.add(Statistic::damage_dealt, before - victim.health().points);
        if (!victim.health().alive()) culprit->record.statistics.add(Statistic::kills);
        world.unsaved.players.insert(harm.by);
    }
    return true;
}

void shove(World& world, const Victim& victim, Vec3 velocity) {
    if (victim.creature) {
        victim.creature->record.velocity = velocity;
        victim.creature->grounded = false;
    } else if (!victim.player->record.flying) {
        world.events.emplace_back(PlayerShoved{victim.player->record.name, velocity});
    }
}

void set_alight(World& world, const Victim& victim) {
    if (victim.player && victim.player->record.mode == GameMode::creative) return;
    victim.health().burning = vital_rules.burn_ticks;
    if (victim.creature) entity_changed(world, *victim.creature);
}

}  // namespace unmoor
