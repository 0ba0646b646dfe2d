#include "terrain/relief.hpp"

namespace unmoor {
namespace {

using glm::smoothstep;

/// Sizes across, and heights, in blocks.
struct ReliefRules {
    double continent_size = 1300.0;
    /// Above 0 gives more land than sea.
    double land_bias = 0.07;
    /// With `Landmass::islands`: the bias, and how much faster land rises from its coast, to leave room for mountains.
    double ocean_bias = -0.11;
    double island_steepness = 1.4;
    double island_size = 190.0;
    double climate_size = 1000.0;
    double range_size = 850.0;
    double ridge_size = 330.0;
    double hill_size = 120.0;
    double sea_depth = 52.0;
    double plain_height = 24.0;
    double bluff_height = 17.0;
    double foothill_height = 16.0;
    double peak_height = 140.0;
    double grain_size = 52.0;
    double spur_height = 11.0;
    double terrace_height = 19.0;
};
constexpr ReliefRules relief_rules;

}  // namespace

double Land::terraced(double level) const {
    const double steps = (level + 9.0 * grain) / relief_rules.terrace_height;
    const double part = steps - std::floor(steps);
    const double shift = (smoothstep(0.32, 0.68, part) - part) * relief_rules.terrace_height;
    return level + shift * terraces * smoothstep(3.0, 14.0, level);
}

double Relief::inland(double x, double z) const {
    const bool has_ocean = landmass_ == Landmass::islands;
    const double mainland = noise(Stream::continents, x, z, relief_rules.continent_size, 6) +
                            (has_ocean ? relief_rules.ocean_bias : relief_rules.land_bias);
    if (has_ocean && mainland > 0.0) return mainland * relief_rules.island_steepness;
    const double offshore = smoothstep(0.04, 0.2, -mainland);
    if (offshore <= 0.0) return mainland;
    const double island = noise(Stream::islands, x, z, relief_rules.island_size, 3);
    return glm::mix(mainland, 0.45 * (island - 0.44), offshore * smoothstep(0.0, 0.4, island));
}

double Relief::range(double x, double z) const {
    return smoothstep(0.06, 0.5, noise(Stream::ranges, x, z, relief_rules.range_size, 2));
}

double Relief::watershed(double x, double z) const {
    return noise(Stream::continents, x, z, relief_rules.continent_size, 2) + 0.08 * range(x, z);
}

double Relief::lowland(double x, double z, const Land& land, const Landform& form) const {
    const double hills = noise(Stream::hills, x, z, relief_rules.hill_size, 4);
    const double ripple = 1.2 * hills;
    if (land.inland < 0.0) {
        // The bed falls away quickly at first, so that a ship can lie near the shore.
        return relief_rules.sea_depth * land.inland / (0.2 - land.inland) + ripple +
               9.0 * smoothstep(0.0, 0.2, -land.inland) * hills;
    }
    double shaped = form.lift + form.hills * (hills + 0.4);
    if (form.dunes > 0.0) shaped += form.dunes * ridged_noise(streams_[Stream::dunes], x, 0.55 * z, 52.0, 1) / 0.55;
    if (form.mesas > 0.0) {
        const double table = noise(Stream::mesas, x, z, 105.0, 4);
        shaped += form.mesas * (0.12 * smoothstep(-0.12, 0.1, table) + 0.48 * smoothstep(0.08, 0.15, table) +
                                0.4 * smoothstep(0.32, 0.38, table));
    }
    const double bluff = smoothstep(0.2, 0.42, noise(Stream::bluffs, x, z, 340.0, 2)) * std::min(form.rise, 1.0);
    return form.rise * relief_rules.plain_height * land.inland / (0.25 + land.inland) + ripple +
           shaped * smoothstep(0.0, 0.13, land.inland) +
           relief_rules.bluff_height * bluff * smoothstep(0.0, 0.016, land.inland);
}

Land Relief::at(double x, double z) const {
    const auto weather = [&](Stream stream) { return float(1.75 * noise(stream, x, z, relief_rules.climate_size, 4)); };
    Land land{.inland = inland(x, z), .climate = {weather(Stream::temperature), weather(Stream::humidity)}};
    const Landform form = land.inland < 0.0 ? Landform() : nature_.landform(land.climate);
    land.grain = noise(Stream::grain, x, z, relief_rules.grain_size, 3);
    land.terraces = form.terraces;
    if (land.inland > 0.0) {
        if (const double mountain = range(x, z) * smoothstep(0.0, 0.3, land.inland); mountain > 0.0) {
            const double ridge = ridged_noise(streams_[Stream::ridges], x, z, relief_rules.ridge_size, 5);
            land.uplift = mountain * (relief_rules.foothill_height + relief_rules.peak_height * ridge +
                                      relief_rules.spur_height * land.grain);
            land.terraces = std::max(land.terraces, 0.75 * smoothstep(8.0, 36.0, land.uplift));
        }
    }
    land.height = std::min(lowland(x, z, land, form) + land.uplift, max_height);
    return land;
}

}  // namespace unmoor
