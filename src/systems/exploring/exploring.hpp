#pragma once

#include "model/charted_area.hpp"
#include "world/world.hpp"

// What each player's map shows.
namespace unmoor {

namespace rule {
constexpr Rule map_fog{"map_fog", 0};
}  // namespace rule

/// A player charts what is within so many blocks.
constexpr double charting_sight = 208.0;

/// A component of a player.
struct Explored {
    static constexpr std::string_view component_name = "explored";

    ChartedArea area;

    bool is_plausible() const { return area.is_plausible(); }

    UNMOOR_TAGGED(1, area)
};

/// A component of a player who is online: the tiles that their client has yet to hear of.
struct NewlyExplored {
    std::vector<ChartedArea::Tile> tiles;
};

bool sees_whole_map(const World& world, const Actor& player);
void chart_around(Actor& player, WorldPos centre, double radius);

void install_exploring(Registry& registry);

}  // namespace unmoor
