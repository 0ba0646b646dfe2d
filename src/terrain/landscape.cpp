#include "terrain/landscape.hpp"

#include "terrain/noise.hpp"

namespace unmoor {
namespace {

/// Each use of the seed has a stream of its own.
enum Stream : u8 { continents, hills, ridges, woods, patches, trees, plants, crags };

/// Over this height, ground that is too steep for soil is bare rock.
constexpr int cliff_line = 26;
constexpr double max_soil_slope = 1.15;
constexpr int spruce_line = 34;
constexpr int tree_line = 66;
constexpr int snow_line = 82;
/// At most one tree stands in each square of this side.
constexpr int tree_spacing = 5;

int floor_div(int value, int divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

}  // namespace

Landscape::Landscape(const Content& content, u64 seed)
    : Generator(content),
      seed_(seed),
      stone_(state_of("stone")),
      dirt_(state_of("dirt")),
      grass_(state_of("grass_block")),
      sand_(state_of("sand")),
      gravel_(state_of("gravel")),
      snow_(state_of("snow_block")),
      tuft_(state_of("short_grass")),
      flowers_{state_of("dandelion"), state_of("poppy")},
      oak_{state_of("oak_log"), state_of("oak_leaves"), Crown::round, 5, 7},
      birch_{state_of("birch_log"), state_of("birch_leaves"), Crown::round, 6, 8},
      spruce_{state_of("spruce_log"), state_of("spruce_leaves"), Crown::cone, 8, 11} {}

double Landscape::elevation(double x, double z) const {
    // Below 0 is sea. The ground falls away quickly at first, so that a ship can lie near the shore.
    const double inland = fractal_noise(keyed(seed_, continents), x, z, 620.0, 5) + 0.05;
    const double base = inland < 0.0 ? 52.0 * inland / (0.17 - inland) : 34.0 * inland / (0.35 + inland);
    const double relief = 2.0 + 17.0 * glm::smoothstep(0.0, 0.22, inland) + 5.0 * glm::smoothstep(0.0, 0.2, -inland);
    double height = base + relief * (fractal_noise(keyed(seed_, hills), x, z, 96.0, 4) + 0.3);
    if (const double upland = glm::smoothstep(0.2, 0.75, inland); upland > 0.0) {
        const double ridge = 1.0 - std::min(1.0, std::abs(fractal_noise(keyed(seed_, ridges), x, z, 260.0, 4)));
        height += upland * (62.0 * ridge * ridge + 9.0 * fractal_noise(keyed(seed_, crags), x, z, 38.0, 3));
    }
    return height;
}

Surface Landscape::surface(int x, int z) const {
    const double height = elevation(x, z);
    const int ground = static_cast<int>(std::floor(height + 0.5));
    const double patch = fractal_noise(keyed(seed_, patches), x, z, 22.0, 2);
    if (ground < sea_level) {
        const StateId bed = ground + patch * 10.0 > -14.0 ? sand_ : gravel_;
        return {ground, Biome::sea, bed, bed, true};
    }
    if (ground + patch * 1.5 < 2.0) return {ground, Biome::shore, sand_, sand_};
    const auto slope = [&] { return std::hypot(elevation(x + 1, z) - height, elevation(x, z + 1) - height); };
    if (ground + patch * 9.0 > tree_line || (ground > cliff_line && slope() > max_soil_slope)) {
        return {ground, Biome::mountain, ground - patch * 9.0 > snow_line ? snow_ : stone_, stone_};
    }
    const bool wooded = fractal_noise(keyed(seed_, woods), x, z, 150.0, 2) > 0.05;
    return {ground, wooded ? Biome::forest : Biome::meadow, grass_, dirt_};
}

void Landscape::add_features(ColumnPlan& plan) const {
    add_trees(plan);
    for (int line = 0; line < Column::line_count; ++line) {
        const Surface& below = plan.surfaces[line];
        if (below.cover != grass_) continue;
        Cell cell = cell_at(plan.pos, line);
        cell.y = below.ground;
        const int roll = Random(keyed(keyed(seed_, plants), cell)).between(0, 199);
        if (roll < 2 && below.biome == Biome::meadow) {
            plan.features.push_back({cell, flowers_[roll]});
        } else if (roll < 14) {
            plan.features.push_back({cell, tuft_});
        }
    }
}

void Landscape::add_trees(ColumnPlan& plan) const {
    // Every column that a tree reaches into finds the same tree, in the same order among its neighbours.
    const CellBox reach = cells_of(plan.pos).grown(max_crown_radius);
    std::vector<Feature> leaves;
    for (int plot_z = floor_div(reach.min.z, tree_spacing); plot_z * tree_spacing <= reach.max.z; ++plot_z) {
        for (int plot_x = floor_div(reach.min.x, tree_spacing); plot_x * tree_spacing <= reach.max.x; ++plot_x) {
            Random random(keyed(keyed(seed_, trees), Cell{plot_x, 0, plot_z}));
            const int x = plot_x * tree_spacing + random.between(0, tree_spacing - 2);
            const int z = plot_z * tree_spacing + random.between(0, tree_spacing - 2);
            const Surface soil = surface(x, z);
            if (!random.chance(soil.biome == Biome::forest ? 0.5 : soil.biome == Biome::meadow ? 0.025 : 0.0)) continue;
            const bool high = soil.ground + random.between(-8, 8) > spruce_line;
            grow_tree(high                  ? spruce_
                      : random.chance(0.25) ? birch_
                                            : oak_,
                      {x, soil.ground, z}, random, plan.features, leaves);
        }
    }
    plan.features.insert(plan.features.end(), leaves.begin(), leaves.end());
}

}  // namespace unmoor
