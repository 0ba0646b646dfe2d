#include "systems/hulls/hydrostatics.hpp"

#include <set>
#include "systems/hulls/samples.hpp"

namespace unmoor {

SampleLayers sample_layers_of(const Grid& grid) {
    SampleLayers layers;
    auto last = layers.end();
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        for_each_sample(grid, grid.brick(slot), grid.brick(slot).live, [&](const Sample& sample) {
            const std::pair key(sample.center.xyz.y, sample.size.y);
            if (last == layers.end() || last->first != key) last = layers.try_emplace(key).first;
            SampleLayer& layer = last->second;
            layer.volume.add_point(sample.volume, sample.center.xyz);
            layer.extent.min.xyz = glm::min(layer.extent.min.xyz, sample.center.xyz - sample.size / 2.0);
            layer.extent.max.xyz = glm::max(layer.extent.max.xyz, sample.center.xyz + sample.size / 2.0);
        });
    }
    return layers;
}

Wetted Vessel::air(double waterline, double low, double high) const {
    Wetted sum;
    for (size_t index = 0; index < spills.size(); ++index) {
        if (spills[index] < low || spills[index] > high) continue;
        for (const Bay& bay : hull.compartments[index].bays) sum.add(bay, up, waterline);
    }
    return sum;
}

Hydrostatics Vessel::at(double waterline, double rest) const {
    const Wetted dry = air(waterline, rest);
    Hydrostatics result{dry.volume, dry.surface};
    for (const auto& [key, layer] : layers) {
        const auto [middle, height] = key;
        const double depth = (waterline - middle) / height + 0.5;
        if (depth <= 0.0) continue;
        result.displaced.add(layer.volume, std::min(depth, 1.0));
        if (depth <= 1.0) result.waterplane.add(layer.volume, 1.0 / height);
        result.extent.min.xyz = glm::min(result.extent.min.xyz, layer.extent.min.xyz);
        result.extent.max.xyz = glm::max(result.extent.max.xyz, layer.extent.max.xyz);
    }
    return result;
}

double Vessel::least_metacentric_radius(double waterline, double keel) const {
    const double swing = 0.25 * std::min(1.0, waterline - keel);
    return std::min({at(waterline, waterline).metacentric_radius(),
                     at(waterline - swing, waterline).metacentric_radius(),
                     at(waterline + swing, waterline).metacentric_radius()});
}

std::vector<double> Vessel::flooding_heights() const {
    std::set<double> heights(spills.begin(), spills.end());
    const double top = grid.bounds().max.y + 1.0;
    heights.erase(heights.upper_bound(top), heights.end());
    heights.insert(top);
    return {heights.begin(), heights.end()};
}

std::optional<double> Vessel::waterline_for(double volume) const {
    const auto bears = [&](double waterline) { return at(waterline, waterline).displaced.total >= volume; };
    const std::vector<double> heights = flooding_heights();
    const auto enough = std::ranges::find_if(heights, bears);
    if (enough == heights.end()) return std::nullopt;
    HeightRange range{enough == heights.begin() ? grid.bounds().min.y : *std::prev(enough), *enough};
    while (range.high - range.low > 0.001) {
        const double middle = (range.low + range.high) / 2.0;
        (bears(middle) ? range.high : range.low) = middle;
    }
    return range.high;
}

double Vessel::greatest_displacement() const {
    double most = 0.0;
    for (const double height : flooding_heights()) most = std::max(most, at(height, height).displaced.total);
    return most;
}

}  // namespace unmoor
