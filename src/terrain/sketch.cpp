#include "terrain/sketch.hpp"

#include "terrain/flora.hpp"

namespace unmoor {
namespace {

/// Rivers would fall between samples that lie further apart (blocks).
constexpr int widest_river_pitch = 32;

struct Glimpse {
    Land land;
    /// As `Waterway::bank`.
    double bank = Rivers::valley_reach;
    double height = 0.0;
};

std::vector<Glimpse> glimpse_all(const Geography& geography, ChartKey key) {
    std::vector<Glimpse> all(Chart::sample_count);
    const int run = std::clamp(Rivers::max_box / key.pitch(), 1, Chart::side);
    for (const Cell patch : CellBox{{}, {Chart::side / run - 1, 0, Chart::side / run - 1}}) {
        const int first = (patch.x + patch.z * Chart::side) * run;
        const CellBox lines{key.sampled(first), key.sampled(first + (run - 1) * (Chart::side + 1))};
        const std::vector<Reach> reaches =
            key.pitch() <= widest_river_pitch ? geography.rivers.near(lines) : std::vector<Reach>();
        for (const Cell step : CellBox{{}, {run - 1, 0, run - 1}}) {
            const int index = first + step.x + step.z * Chart::side;
            const Cell cell = key.sampled(index);
            const Land land = geography.relief.at(cell.x, cell.z);
            const Waterway water = waterway_at(reaches, Vec2(cell.x, cell.z));
            all[index] = {land, water.bank, land.terraced(water.carve(land))};
        }
    }
    return all;
}

/// Rise over run, from the samples to the east and the south, or at the edge from those before.
double slope_among(const std::vector<Glimpse>& all, int index, int pitch) {
    const int across = index % Chart::side == Chart::side - 1 ? -1 : 1;
    const int down = index / Chart::side == Chart::side - 1 ? -Chart::side : Chart::side;
    return std::hypot(all[index + across].height - all[index].height, all[index + down].height - all[index].height) /
           pitch;
}

}  // namespace

Chart sketch_landscape(const Geography& geography, ChartKey key) {
    const Nature& nature = geography.nature;
    const std::vector<Glimpse> all = glimpse_all(geography, key);
    Chart chart;
    for (int index = 0; index < Chart::sample_count; ++index) {
        const auto& [land, bank, height] = all[index];
        const Cell cell = key.sampled(index);
        const Line line = guess_line(geography, cell, land, bank, height, slope_among(all, index, key.pitch()));
        CellValue top{line.cover};
        int rise = 0;
        if (line.flooded()) {
            top = line.ice() == StateId::air ? CellValue{StateId::air, nature.water} : CellValue{line.ice()};
            if (top.fluid) chart.depth[index] = static_cast<u8>(std::min(sea_level - line.ground, 255));
        } else if (const TreeKind* tree = guess_crown(geography, cell, line)) {
            top = {line.biome->shaded(tree->leaves)};
            Random random(keyed(0, cell));
            rise = tree->height.draw(random) * (tree->tapers() ? 2 : 3) / 3;
        } else if (line.soil_depth > 0 && line.biome->snow != StateId::air) {
            top = {line.biome->snow};
        }
        chart.height[index] = static_cast<i16>(line.top() + rise);
        chart.colour[index] = nature.content.colour(top);
    }
    return chart;
}

}  // namespace unmoor
