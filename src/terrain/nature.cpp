#include "terrain/nature.hpp"

#include <limits>
#include <set>

namespace unmoor {
namespace {

/// A biome affects the shape of the land until it is this much further off in climate than the nearest biome.
constexpr double blend_reach = 0.3;

float squared_distance(Climate a, Climate b) {
    const float warmer = a.temperature - b.temperature;
    const float wetter = a.humidity - b.humidity;
    return warmer * warmer + wetter * wetter;
}

}  // namespace

const Biome& Nature::choose(Zone zone, Climate climate, int height) const {
    constexpr float out_of_place = 100.0F;
    const Biome* best = nullptr;
    float least = std::numeric_limits<float>::max();
    for (const size_t index : zones[raw(zone)]) {
        const Biome& biome = biomes[index];
        const float cost =
            squared_distance(biome.climate, climate) + (biome.heights.contains(height) ? 0 : out_of_place);
        if (cost >= least) continue;
        least = cost;
        best = &biome;
    }
    UNMOOR_ASSERT(best);
    return *best;
}

Landform Nature::landform(Climate climate) const {
    float least = std::numeric_limits<float>::max();
    for (const size_t index : zones[raw(Zone::land)]) {
        least = std::min(least, squared_distance(biomes[index].climate, climate));
    }
    const double limit = std::sqrt(least) + blend_reach;
    Landform sum{.rise = 0.0, .hills = 0.0};
    double total = 0.0;
    for (const size_t index : zones[raw(Zone::land)]) {
        const Biome& biome = biomes[index];
        const double margin = limit - std::sqrt(squared_distance(biome.climate, climate));
        if (margin <= 0.0) continue;
        const double weight = margin * margin;
        total += weight;
        sum.rise += weight * biome.form.rise;
        sum.lift += weight * biome.form.lift;
        sum.hills += weight * biome.form.hills;
        sum.dunes += weight * biome.form.dunes;
        sum.mesas += weight * biome.form.mesas;
        sum.terraces += weight * biome.form.terraces;
    }
    return {sum.rise / total,  sum.lift / total,  sum.hills / total,
            sum.dunes / total, sum.mesas / total, sum.terraces / total};
}

std::vector<StateId> Nature::states() const {
    std::set<StateId> found;
    for (const Biome& biome : biomes) {
        found.insert({biome.cover, biome.soil, biome.bed, biome.snow, biome.ice});
        found.insert(biome.rock.begin(), biome.rock.end());
        for (const Patch& patch : biome.patches) found.insert(patch.state);
        for (const Plant& plant : biome.plants) found.insert({plant.state, plant.upper});
        for (const Stand& stand : biome.trees) {
            const TreeKind& tree = trees[stand.tree];
            found.insert(tree.leaves);
            found.insert(tree.logs.begin(), tree.logs.end());
            found.insert(tree.vines.begin(), tree.vines.end());
            found.insert(tree.nests.begin(), tree.nests.end());
        }
    }
    for (const Ore& ore : ores) {
        for (const auto& [host, state] : ore.hosts) found.insert(state);
    }
    for (const Stratum& stratum : strata) found.insert(stratum.state);
    found.erase(StateId::air);
    return {found.begin(), found.end()};
}

}  // namespace unmoor
