#include "systems/lightning/lightning.hpp"

#include "model/cover.hpp"
#include "model/entity_view.hpp"
#include "systems/fire/burning.hpp"
#include "systems/fire/state.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"
#include "world/harm.hpp"

namespace unmoor {

namespace {

void brew_lightning(World& world) {
    if (world.online.empty() || weather_of(world) != Weather::storm) return;
    const LightningRules& rules = lightning_rules;
    for (const Actor& player : world.online_players()) {
        Random random(keyed(keyed(world.random_key(), fnv1a("lightning")), fnv1a(player.record.name)));
        if (!random.chance(1.0 / rules.interval)) continue;
        const int range = std::min(rules.range, player.view_distance);
        const WorldPos feet = position_of(world, player);
        const Vec3 aim = feet.xyz + Vec3{random.between(-range, range), 0, random.between(-range, range)};
        std::optional<WorldPos> highest;
        for (int choice = 0; choice < rules.choices; ++choice) {
            const WorldPos bottom{aim.x + random.between(-4, 4), world_limits.min.y, aim.z + random.between(-4, 4)};
            const std::optional<Cover> cover = cover_over(world, bottom);
            if (cover && (!highest || cover->height > highest->xyz.y)) {
                highest = {bottom.xyz.x, cover->height, bottom.xyz.z};
            }
        }
        if (highest && is_raining_at(world, *highest)) strike_lightning(world, *highest);
    }
}

}  // namespace

void strike_lightning(World& world, WorldPos at, const Agent& by) {
    make_effect(world, at, {.what = Sound::What::thunder, .loudness = 1.0F}, EffectVisual::bolt);
    for (Actor* victim : living_near(world, WorldBounds{at, at}.grown(lightning_rules.hurting_reach))) {
        if (bounds_of(world, *victim).distance_to(at) > lightning_rules.hurting_reach) continue;
        hurt(world, *victim, {lightning_rules.damage, HarmKind::lightning, "", by});
        set_alight(*victim);
    }
    if (world.record.rules[rule::fire_spread] == 0) return;
    for (const NamedVolume& named : volumes_near(world, WorldBounds{at, at}.grown(lightning_rules.lighting_reach))) {
        ignite_near(world, named.id, at, lightning_rules.lighting_reach, by);
    }
}

void install_lightning(Registry& registry) {
    registry.every_tick(Phase::begin, "brew_lightning", brew_lightning);
}

}  // namespace unmoor
