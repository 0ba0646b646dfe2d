#include "sim/launch.hpp"

#include "sim/groups/groups.hpp"
#include "sim/players/players.hpp"
#include "terrain/sites.hpp"

namespace unmoor {
namespace {

/// Open water (blocks) on each side of the hull, and under its keel.
constexpr int sea_room = 8;
constexpr int keel_room = 3;

/// Heights, by x and z.
using Floors = std::map<std::pair<int, int>, double>;

/// The lowest floor at or over the deck with room to stand, for each line of cells that has one.
Floors find_floors(const Grid& grid, const TrimPlan& plan) {
    const auto extent_at = [&](Cell cell) -> std::optional<GridBounds> {
        const BlockState& state = grid.content()[grid.block(cell)];
        return state.collides() ? std::optional(state.geometry->extent.at(cell)) : std::nullopt;
    };
    Floors floors;
    grid.for_each_block([&](Cell cell, StateId /*state*/) {
        const auto floor = extent_at(cell);
        if (!floor || floor->half_size().x < 0.4 || floor->half_size().z < 0.4) return;
        const double height = floor->max.xyz.y;
        if (height < std::max(plan.waterline, plan.deck - 1.0)) return;
        for (int above = 1; above <= 3; ++above) {
            const auto ceiling = extent_at(cell + Int3(0, above, 0));
            if (ceiling && ceiling->min.xyz.y < height + player_rules.height) return;
        }
        double& lowest = floors.try_emplace({cell.x, cell.z}, height).first->second;
        lowest = std::min(lowest, height);
    });
    return floors;
}

/// A roomy place on deck under open sky, toward one end of the ship so that the rest is in view.
GridPos find_deck_spot(const Grid& grid, const TrimPlan& plan) {
    const Floors floors = find_floors(grid, plan);
    const GridBounds bounds = bounds_of(grid.bounds());
    const int along = bounds.half_size().x >= bounds.half_size().z ? 0 : 2;
    GridPos ideal = bounds.center();
    ideal.xyz[along] += 0.6 * bounds.half_size()[along];
    ideal.xyz.y = plan.deck;

    GridPos best(ideal.xyz.x, bounds.max.xyz.y + 0.5, ideal.xyz.z);
    double best_score = -1e9;
    for (const auto& [line, height] : floors) {
        const GridPos spot(line.first + 0.5, height, line.second + 0.5);
        double score = -6.0 * glm::length(spot - ideal) / std::max(8.0, bounds.half_size()[along]);
        for (const Cell near : CellBox{{line.first - 1, 0, line.second - 1}, {line.first + 1, 0, line.second + 1}}) {
            const auto other = floors.find({near.x, near.z});
            if (other != floors.end() && std::abs(other->second - height) <= 0.6) score += 0.5;
        }
        if (score <= best_score) continue;
        for (Cell above = cell_of(spot) + Int3(0, 1, 0); above.y <= grid.bounds().max.y; ++above.y) {
            if (!grid.content()[grid.block(above)].collides()) continue;
            score -= 100.0;
            break;
        }
        if (score <= best_score) continue;
        best_score = score;
        best = spot;
    }
    return best;
}

}  // namespace

Result<Launch> plan_launch(Grid grid, const Generator& generator) {
    UNMOOR_TRY(check_group(grid, {}));
    const TrimPlan plan = plan_trim(grid);
    const int depth = static_cast<int>(std::ceil(plan.waterline - plan.keel)) + keel_room;
    const Int3 size = grid.bounds().size();
    const std::optional<Cell> berth = find_berth(generator, {size.x + 2 * sea_room, depth, size.z + 2 * sea_room});
    if (!berth)
        return fail("this world has no sea {} blocks deep over {} x {} blocks to float it in", depth, size.x, size.z);

    const Vec3 middle = glm::floor(bounds_of(grid.bounds()).center().xyz);
    const double surface = sea_level - 1 + surface_height(grid.content().full_fluid("water_source"), {});
    const Pose pose{WorldPos(berth->x - middle.x, surface - plan.waterline, berth->z - middle.z)};
    return Launch{std::move(grid), plan, pose};
}

Result<VolumeId> launch(World& world, Launch ship, const std::string& player_name) {
    UNMOOR_LET(player, enroll_player(world, player_name));
    const GridPos spot = find_deck_spot(ship.grid, ship.plan);
    const Vec3 inboard = bounds_of(ship.grid.bounds()).center() - spot;
    UNMOOR_LET(id, add_group(world, std::move(ship.grid), {.pose = ship.pose, .trim = ship.plan.trim}));
    place_player(world, *player, {id, spot});
    player->record.look = {Look::along(inboard).yaw, 0.0};
    return id;
}

}  // namespace unmoor
