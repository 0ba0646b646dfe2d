#include "systems/weather/exposure.hpp"

namespace unmoor {
namespace {

/// Depths are in metres, and other lengths in squares.
struct ExposureRules {
    /// There are no waves over the first depth, and whole ones over the second.
    double shoal = 2.0;
    double deep = 10.0;
    /// The same for the share of water among the squares within `fetch`.
    double enclosed = 0.55;
    double open = 0.9;
    int fetch = 6;
    /// A node that has a wall this near on three sides lies in a harbour.
    int harbour = 4;
    /// A client's grid moves in steps of this.
    int grid_step = 4;
    int charted_ahead = 8;
    /// Of each kind of thing, no more are remembered.
    size_t most_remembered = 2048;
    /// After the terrain next to a player.
    int charting_priority = 100;
};
constexpr ExposureRules exposure_rules;

/// Its samples lie in the middles of the squares.
constexpr int depth_chart_level = 4;
static_assert(1 << depth_chart_level == ExposureGrid::pitch);

ChartKey depth_chart_of(SeaSquare square) {
    return {depth_chart_level, square.x >> Sections::shift, square.z >> Sections::shift};
}

/// The first node of the grid of a client that is at a place.
SeaSquare first_node_around(WorldPos place) {
    const auto along = [](double at) {
        const auto steps = static_cast<i32>(std::round(at / (ExposureGrid::pitch * exposure_rules.grid_step)));
        return steps * exposure_rules.grid_step - ExposureGrid::side / 2;
    };
    return {along(place.xyz.x), along(place.xyz.z)};
}

/// The charts that have a square within `margin` of that grid.
std::vector<ChartKey> depth_charts_under(SeaSquare first, int margin) {
    const int beyond = ExposureGrid::side + margin;
    const ChartKey low = depth_chart_of({first.x - margin, first.z - margin});
    const ChartKey high = depth_chart_of({first.x + beyond, first.z + beyond});
    std::vector<ChartKey> keys;
    for (i32 x = low.x; x <= high.x; ++x) {
        for (i32 z = low.z; z <= high.z; ++z) keys.push_back({depth_chart_level, x, z});
    }
    return keys;
}

template <class Map>
void make_room_in(Map& remembered) {
    if (remembered.size() >= exposure_rules.most_remembered) remembered.clear();
}

}  // namespace

double ExposureMap::at(const World& world, double x, double z) const {
    return blend_exposure(x, z, [&](int i, int j) { return node(world, i, j); });
}

Bytes ExposureMap::grid_around(const World& world, WorldPos place) const {
    const SeaSquare first = first_node_around(place);
    if (const auto known = grids_.find(first); known != grids_.end()) return known->second;
    const auto is_charted = [&](ChartKey key) {
        const auto job = charting_.find(key);
        return depths_.contains(key) || (job != charting_.end() && job->second.ready());
    };
    const int margin = tile_side + exposure_rules.fetch;
    if (!world.options.lockstep && !std::ranges::all_of(depth_charts_under(first, margin), is_charted)) return {};

    ExposureGrid grid{first.x, first.z, {}};
    for (int j = 0; j < ExposureGrid::side; ++j) {
        for (int i = 0; i < ExposureGrid::side; ++i) grid.nodes.push_back(node(world, first.x + i, first.z + j));
    }
    if (std::ranges::min(grid.nodes) == std::ranges::max(grid.nodes)) grid = {.nodes = {grid.nodes.front()}};
    make_room_in(grids_);
    return grids_[first] = tagged_bytes(grid);
}

void ExposureMap::chart_ahead(World& world, WorldPos place) {
    make_room_in(charting_);
    const int margin = tile_side + exposure_rules.fetch + exposure_rules.charted_ahead;
    for (const ChartKey key : depth_charts_under(first_node_around(place), margin)) {
        if (depths_.contains(key) || charting_.contains(key)) continue;
        const auto sketch = [generator = world.generator.get(), key] { return generator->sketch(key).depth; };
        charting_.emplace(key, Job<Depths>(world.workers, exposure_rules.charting_priority, sketch));
    }
}

void ExposureMap::forget_around(SeaSquare square) {
    const int reach = exposure_rules.harbour;
    const auto is_touched = [&](SeaSquare first, int side) {
        return square.x + reach >= first.x && square.x - reach < first.x + side && square.z + reach >= first.z &&
               square.z - reach < first.z + side;
    };
    std::erase_if(grids_, [&](const auto& grid) { return is_touched(grid.first, ExposureGrid::side); });
    for (i32 x = (square.x - reach) & -tile_side; x <= square.x + reach; x += tile_side) {
        for (i32 z = (square.z - reach) & -tile_side; z <= square.z + reach; z += tile_side) {
            if (const auto tile = tiles_.find({x, z}); tile != tiles_.end()) tile->second.sheltered.reset();
        }
    }
}

u8 ExposureMap::node(const World& world, int x, int z) const {
    const SeaSquare first{x & -tile_side, z & -tile_side};
    auto found = tiles_.find(first);
    if (found == tiles_.end()) {
        make_room_in(tiles_);
        found = tiles_.emplace(first, Tile{natural_nodes(world, first)}).first;
    }
    Tile& tile = found->second;
    Nodes& nodes = tile.sheltered ? *tile.sheltered : tile.sheltered.emplace([&] {
        Nodes left = tile.natural;
        for (int index = 0; index < std::ssize(left) && !world.get<Breakwaters>().all.empty(); ++index) {
            if (left[index] == 0) continue;
            const int shelter = shelter_of(world, first.x + index % tile_side, first.z + index / tile_side);
            left[index] = static_cast<u8>(left[index] * (255 - shelter) / 255);
        }
        return left;
    }());
    return nodes[(x - first.x) + (z - first.z) * tile_side];
}

int ExposureMap::depth_in(const World& world, SeaSquare square) const {
    const ChartKey key = depth_chart_of(square);
    auto found = depths_.find(key);
    if (found == depths_.end()) {
        make_room_in(depths_);
        auto job = charting_.extract(key);
        found = depths_.emplace(key, job ? job.mapped().take() : world.generator->sketch(key).depth).first;
    }
    return found->second[(square.x & (Chart::side - 1)) + (square.z & (Chart::side - 1)) * Chart::side];
}

ExposureMap::Nodes ExposureMap::natural_nodes(const World& world, SeaSquare first) const {
    constexpr ExposureRules rules = exposure_rules;
    constexpr int side = tile_side + 2 * rules.fetch;
    std::array<std::array<int, side>, side> depths{};
    for (int j = 0; j < side; ++j) {
        for (int i = 0; i < side; ++i) {
            depths[j][i] = depth_in(world, {first.x - rules.fetch + i, first.z - rules.fetch + j});
        }
    }
    Nodes nodes{};
    for (int index = 0; index < std::ssize(nodes); ++index) {
        const int x = index % tile_side + rules.fetch;
        const int z = index / tile_side + rules.fetch;
        const int least = std::min({depths[z - 1][x - 1], depths[z - 1][x], depths[z][x - 1], depths[z][x]});
        if (least <= rules.shoal) continue;
        int water = 0;
        for (int j = z - rules.fetch; j < z + rules.fetch; ++j) {
            for (int i = x - rules.fetch; i < x + rules.fetch; ++i) water += depths[j][i] > 0 ? 1 : 0;
        }
        const double openness = water / (4.0 * rules.fetch * rules.fetch);
        nodes[index] = static_cast<u8>(std::lround(255.0 * glm::smoothstep<double>(rules.shoal, rules.deep, least) *
                                                   glm::smoothstep(rules.enclosed, rules.open, openness)));
    }
    return nodes;
}

int ExposureMap::shelter_of(const World& world, int x, int z) const {
    const auto& breakwaters = world.get<Breakwaters>();
    int beside = 0;
    int firmest = 0;
    // The firmest wall, built or natural, toward +x, +z, -x and -z.
    std::array<int, 4> walls{};
    for (int way = 0; way < 4; ++way) {
        for (int step = 0; step < exposure_rules.harbour; ++step) {
            const int along = way < 2 ? step : -1 - step;
            for (const int across : {-1, 0}) {
                const SeaSquare square =
                    way % 2 == 0 ? SeaSquare{x + along, z + across} : SeaSquare{x + across, z + along};
                const int built = breakwaters.firmness_at(square);
                if (step == 0) beside = std::max(beside, built);
                firmest = std::max(firmest, built);
                walls[way] = std::max(walls[way], depth_in(world, square) == 0 ? 255 : built);
            }
        }
    }
    std::ranges::sort(walls);
    return std::max(beside, std::min(walls[1], firmest));
}

}  // namespace unmoor
