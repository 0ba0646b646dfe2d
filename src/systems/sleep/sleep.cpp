#include "systems/sleep/sleep.hpp"

#include "model/daytime.hpp"
#include "motion/path.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/events.hpp"
#include "world/players.hpp"
#include "world/relocation.hpp"

namespace unmoor {

namespace {

/// Ticks and metres.
struct SleepingRules {
    u64 doze = 60;
    /// A hunter this near keeps a player awake.
    double danger = 8.0;
    /// Moving this far is getting up.
    double rising = 0.6;
    /// A player comes back within this many blocks of their bed.
    int bedside = 2;
};
constexpr SleepingRules sleeping_rules;

Footing on_top_of(VolumeId volume, Cell cell, const BlockState& bed) {
    return {volume, corner_of(cell) + Vec3(0.5, bed.geometry->extent.max.y, 0.5)};
}

void move_beds(World& world, const BlocksRelocated& event) {
    const Relocation& move = event.move;
    for (const auto& [name, sleeper] : world.players) {
        const std::optional<Footing>& bed = sleeper.get<Sleep>().bed;
        if (!bed || bed->frame != move.from) continue;
        if (event.takes && !stands_on_taken(*world.find_volume(move.from), bed->feet, event.takes)) continue;
        world.players.at(name).get<Sleep>().bed = Footing{move.to, move.apply(bed->feet)};
    }
}

}  // namespace

bool lie_down(Site& site, Actor& player) {
    World& world = site.world;
    player.get<Sleep>().bed = on_top_of(site.volume, site.cell, site.content()[site.state()]);
    const WorldBounds near = WorldBounds{site.center(), site.center()}.grown(sleeping_rules.danger);
    const bool hunted = std::ranges::any_of(actors_near(world, near), [&](const Actor* other) {
        return !other->is_player() && site.content()[other->record.kind].hostile() &&
               glm::length(position_of(world, *other) - site.center()) < sleeping_rules.danger;
    });
    if (!is_dark(time_of_day(world.record.day_tick))) {
        tell(world, player, "You will come back to this bed. Sleep in it at night");
    } else if (hunted) {
        tell(world, player, "You cannot sleep with something prowling so near");
    } else {
        player.get<Sleep>().lay_down_at = player.record.footing;
        player.get<Sleep>().asleep_since = world.record.tick;
    }
    return true;
}

void pass_time(World& world) {
    u32& clock = world.record.day_tick;
    if (world.record.rules[rule::day_cycle] != 0) clock = (clock + 1) % ticks_per_day;
    int awake = 0;
    int rested = 0;
    for (Actor& player : world.online_players()) {
        const Footing& now = player.record.footing;
        const bool stays = now.frame == player.get<Sleep>().lay_down_at.frame &&
                           glm::length(now.feet - player.get<Sleep>().lay_down_at.feet) <= sleeping_rules.rising;
        if (!stays || !is_dark(time_of_day(clock))) {
            player.get<Sleep>().asleep_since.reset();
        }
        ++(player.get<Sleep>().asleep_since &&
                   world.record.tick - *player.get<Sleep>().asleep_since >= sleeping_rules.doze
               ? rested
               : awake);
    }
    if (rested == 0 || awake > 0) return;
    clock = morning_tick;
    if (weather_of(world) != Weather::clear && world.record.rules[rule::weather_cycle] != 0) {
        set_weather(world, Weather::clear);
    }
}

Result<std::optional<Footing>> bedside(World& world, const Actor& player) {
    const std::optional<Footing>& bed = player.get<Sleep>().bed;
    if (!bed || !world.has_volume(bed->frame)) return std::optional<Footing>();
    const Cell cell = cell_of(bed->feet - Vec3(0, 0.05, 0));
    const CellBox around = CellBox::at(cell).grown(sleeping_rules.bedside);
    UNMOOR_LET(volume, readable(world, bed->frame, around.grown(2)));
    std::optional<Footing> nearest;
    for (const Cell spot : (*world.content)[volume->block(cell)].type->has(behaviour::bed) ? around : CellBox()) {
        const std::optional<double> floor = standing_height(*volume, spot, player_rules.height);
        const GridPos feet(spot.x + 0.5, floor.value_or(0.0), spot.z + 0.5);
        if (floor && (!nearest || glm::length(feet - bed->feet) < glm::length(nearest->feet - bed->feet))) {
            nearest = {bed->frame, feet};
        }
    }
    return nearest;
}

void install_sleep(Registry& registry) {
    registry.rules.push_back(rule::day_cycle);
    registry.add_component<Sleep>();
    registry.behaviours[behaviour::bed] = {.use = lie_down};
    registry.every_tick(Phase::begin, "pass_time", pass_time);
    registry.listen<BlocksRelocated>(move_beds);
    registry.listen<PlayerLeaving>(
        [](World&, PlayerLeaving& event) { event.player.get<Sleep>().asleep_since.reset(); });
}

}  // namespace unmoor
