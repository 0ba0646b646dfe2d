#include "systems/exploring/exploring.hpp"

#include "world/actors.hpp"
#include "world/events.hpp"

namespace unmoor {
namespace {

/// Land is charted also while the rule is off, so that turning it on hides nothing that has been seen since.
void chart_surroundings(World& world) {
    for (Actor& player : world.online_players()) {
        const bool is_due = (world.record.tick + raw(player.record.id)) % ticks_per_second == 0;
        if (is_due || !player.find<Explored>()) chart_around(player, position_of(world, player), charting_sight);
    }
}

}  // namespace

bool sees_whole_map(const World& world, const Actor& player) {
    return world.record.rules[rule::map_fog] == 0 || player.record.mode == GameMode::creative;
}

void chart_around(Actor& player, WorldPos centre, double radius) {
    ChartedArea& area = player.get<Explored>().area;
    const std::vector<ChartedArea::Tile> missing = area.missing_around(centre, radius);
    area.add(missing);
    if (auto* news = player.find<NewlyExplored>()) {
        news->tiles.insert(news->tiles.end(), missing.begin(), missing.end());
    }
}

void install_exploring(Registry& registry) {
    registry.rules.push_back(rule::map_fog);
    registry.add_component<Explored>();
    registry.every_tick(Phase::players, "chart_surroundings", chart_surroundings);
    registry.listen<PlayerLeaving>([](World&, PlayerLeaving& event) { event.player.erase<NewlyExplored>(); });
}

}  // namespace unmoor
