#include "systems/blueprints/launch.hpp"

#include "systems/vehicles/craft.hpp"
#include "terrain/sites.hpp"
#include "world/actors.hpp"
#include "world/groups.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// Open water (blocks) on each side of the hull, and under its keel.
constexpr int sea_room = 8;
constexpr int keel_room = 3;
/// A ship of fewer blocks is trimmed again once it has its helm.
constexpr i64 heeled_by_helm = 20'000;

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

/// The way along the ship, in its grid, that the player faces.
Int3 ahead_of(const Grid& grid) {
    return grid.bounds().size().x >= grid.bounds().size().z ? Int3(-1, 0, 0) : Int3(0, 0, -1);
}

bool is_under_sky(const Grid& grid, GridPos spot) {
    for (Cell above = cell_of(spot) + Int3(0, 1, 0); above.y <= grid.bounds().max.y; ++above.y) {
        if (grid.content()[grid.block(above)].collides()) return false;
    }
    return true;
}

/// A place on deck under open sky with a clear walk ahead, far enough back for the ship to be in view.
GridPos find_deck_spot(const Grid& grid, const TrimPlan& plan) {
    constexpr int longest_walk = 8;
    const Floors floors = find_floors(grid, plan);
    const GridBounds bounds = bounds_of(grid.bounds());
    const Int3 ahead = ahead_of(grid);
    GridPos ideal = bounds.center() - Vec3(ahead) * bounds.half_size() * 0.7;
    ideal.xyz.y = plan.deck;

    GridPos best(ideal.xyz.x, bounds.max.xyz.y + 0.5, ideal.xyz.z);
    double best_score = -1e9;
    for (const auto& [line, height] : floors) {
        const GridPos spot(line.first + 0.5, height, line.second + 0.5);
        double score = -8.0 * glm::length(spot - ideal) / std::max(8.0, glm::length(bounds.half_size()));
        double level = height;
        for (int step = 1; step <= longest_walk; ++step) {
            const auto next = floors.find({line.first + ahead.x * step, line.second + ahead.z * step});
            if (next == floors.end() || std::abs(next->second - level) > 0.6) break;
            level = next->second;
            score += 1.0;
        }
        if (score > best_score && !is_under_sky(grid, spot)) score -= 100.0;
        if (score <= best_score) continue;
        best_score = score;
        best = spot;
    }
    return best;
}

/// Unless it has one: on deck near the spot, and out of the way ahead.
void add_helm(Grid& grid, const TrimPlan& plan, GridPos spot) {
    bool has_helm = false;
    grid.for_each_block(
        [&](Cell /*cell*/, StateId state) { has_helm |= grid.content()[state].type->has(behaviour::helm); });
    const Vec3 ahead(ahead_of(grid));
    const Result<CellValue> helm = grid.content().role_block("helm");
    if (has_helm || !helm) return;
    std::pair best(1e9, cell_of(spot + ahead));
    for (const auto& [line, height] : find_floors(grid, plan)) {
        const Cell cell{line.first, static_cast<int>(std::ceil(height)), line.second};
        const Vec3 off = corner_of(cell) + Vec3(0.5, 0.0, 0.5) - spot;
        const bool is_in_the_way =
            glm::dot(off, ahead) > -0.5 && glm::length(glm::cross(off * Vec3(1, 0, 1), ahead)) < 0.5;
        const double cost = glm::length(off - ahead * 1.5) + 8.0 * (cell.y - height) + (is_in_the_way ? 100.0 : 0.0);
        if (grid.block(cell) == StateId::air && glm::length(off) > 0.9) best = std::min(best, {cost, cell});
    }
    grid.set(best.second, {changed(grid.content(), helm->state, "facing", name_of(nearest_face(ahead)))});
}

}  // namespace

Outfit fit_out(Grid& grid) {
    const TrimPlan plan = plan_trim(grid);
    const GridPos spot = find_deck_spot(grid, plan);
    add_helm(grid, plan, spot);
    return {grid.block_count() < heeled_by_helm ? plan_trim(grid) : plan, spot};
}

Result<Launch> plan_launch(Grid grid, const Generator& generator) {
    if (!grid.has_body()) return fail("there is no solid block to make a build of");
    UNMOOR_TRY(check_group_size(grid.bounds(), grid.block_count()));
    const auto [plan, spot] = fit_out(grid);
    const int depth = static_cast<int>(std::ceil(plan.waterline - plan.keel)) + keel_room;
    const Int3 size = grid.bounds().size();
    const auto [beam, length] = std::minmax(size.x, size.z);
    const std::optional<Berth> berth = find_berth(generator, length + 2 * sea_room, beam + 2 * sea_room, depth);
    if (!berth) {
        return fail("this world has no sea {} blocks deep over {} x {} blocks to float it in", depth, length, beam);
    }

    const Quat rotation =
        glm::angleAxis(Look::along(berth->landward).yaw - Look::along(ahead_of(grid)).yaw, Vec3(0, 1, 0));
    const Vec3 middle = bounds_of(grid.bounds()).center().xyz;
    const double surface = sea_level - 1 + surface_height(grid.content().sea(), {});
    const WorldPos afloat(berth->middle.x, surface, berth->middle.z);
    return Launch{
        std::move(grid), plan, {afloat - rotation * Vec3(middle.x, plan.waterline, middle.z), rotation}, spot};
}

Result<VolumeId> launch(World& world, Launch ship, const std::string& player_name) {
    UNMOOR_LET(player, enroll_player(world, player_name));

    const Look look = Look::along(ship.pose.rotation * Vec3(ahead_of(ship.grid)));
    UNMOOR_LET(id, add_group(world, std::move(ship.grid), {.pose = ship.pose, .trim = ship.plan.trim}));
    place_actor(world, *player, {id, ship.spot});
    player->record.look = {look.yaw, -0.1};
    return id;
}

}  // namespace unmoor
