#include "systems/hulls/hull.hpp"

#include <limits>
#include <numeric>
#include <set>

namespace unmoor {
namespace {

/// Keeps the slope of a span that stands upright, or lies flat, from being 0.
constexpr double least_slope = 1e-4;
/// m³.
constexpr double level_tolerance = 1e-6;
constexpr int max_level_steps = 60;

}  // namespace

bool Opening::is_open(const Grid& grid) const {
    for (int step = 1; step <= gates; ++step) {
        const Seal seal = grid.content()[grid.block(cell + offset_of(face) * step)].geometry->seal;
        if (seal == Seal::shut || seal == Seal::always) return false;
    }
    return true;
}

HeightRange heights_of(const CellBox& box, Vec3 up) {
    const GridBounds bounds = bounds_of(box);
    const double middle = glm::dot(bounds.center().xyz, up);
    const double half = glm::dot(bounds.half_size(), glm::abs(up));
    return {middle - half, middle + half};
}

/// Along the span from its lower end, each section is wholly wet up to `full`, and then ever less up to `dry`.
void Wetted::add(const Span& span, Vec3 up, double level) {
    const double length = span.length;
    const Vec3 along(0.0, up.y < 0.0 ? -1.0 : 1.0, 0.0);
    const Vec3 start = corner_of(span.base).xyz + Vec3(0.5, up.y < 0.0 ? length : 0.0, 0.5);
    const double slope = std::max(std::abs(up.y), least_slope);
    const double thickness = std::max(std::abs(up.x) + std::abs(up.z), least_slope);
    const double depth = level - glm::dot(start, up);
    const double dry = std::clamp((depth + thickness / 2.0) / slope, 0.0, length);
    if (dry == 0.0) return;
    const double full = std::clamp((depth - thickness / 2.0) / slope, 0.0, length);
    const double cut = dry - full;
    const double near = std::clamp(0.5 + (depth - slope * full) / thickness, 0.0, 1.0);
    const double far = std::clamp(0.5 + (depth - slope * dry) / thickness, 0.0, 1.0);
    const double wet = full + cut * (near + far) / 2.0;
    if (wet <= 0.0) return;
    const double moment = full * full / 2.0 + cut * (near * (2.0 * full + dry) + far * (full + 2.0 * dry)) / 6.0;
    volume.add_point(wet * span.room, start + along * (moment / wet));
    if (cut > 0.0) surface.add_point(cut / thickness * span.room, start + along * ((full + dry) / 2.0));
}

void Wetted::add(const Bay& bay, Vec3 up, double level) {
    const HeightRange heights = heights_of(bay.bounds, up);
    if (level <= heights.low) return;
    if (level >= heights.high + least_slope) return volume.add(bay.whole, 1.0);
    for (const Span& span : bay.spans) add(span, up, level);
}

Wetted wetted(const Compartment& compartment, Vec3 up, double level) {
    Wetted sum;
    for (const Bay& bay : compartment.bays) sum.add(bay, up, level);
    return sum;
}

double level_of(const Compartment& compartment, Vec3 up, double volume, double guess) {
    HeightRange range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    for (const Bay& bay : compartment.bays) {
        const HeightRange heights = heights_of(bay.bounds, up);
        range = {std::min(range.low, heights.low), std::max(range.high, heights.high)};
    }
    if (volume >= compartment.capacity - level_tolerance) return range.high;
    double level = std::clamp(guess, range.low, range.high);
    for (int step = 0; step < max_level_steps; ++step) {
        const Wetted found = wetted(compartment, up, level);
        const double missing = volume - found.volume.total;
        if (std::abs(missing) <= level_tolerance) break;
        (missing > 0.0 ? range.low : range.high) = level;
        const double next = found.surface.total > 0.0 ? level + missing / found.surface.total : level;
        level = next > range.low && next < range.high ? next : std::midpoint(range.low, range.high);
    }
    return level;
}

std::vector<double> spill_heights(const Hull& hull, const Grid& grid, Vec3 up, bool with_doors_shut) {
    constexpr double never = std::numeric_limits<double>::infinity();
    std::vector<std::vector<std::pair<u32, double>>> neighbours(hull.compartments.size());
    std::set<std::pair<double, u32>> offers;
    for (const Link& link : hull.links) {
        double sill = never;
        for (const Link::Patch& patch : link.patches) {
            if (heights_of(patch.bounds, up).low >= sill) continue;
            for (const Opening& opening : patch.openings) {
                const double low = glm::dot(opening.center().xyz, up) - opening.extent(up) / 2.0;
                if (low < sill && (with_doors_shut ? opening.gates == 0 : opening.is_open(grid))) sill = low;
            }
        }
        if (link.to == Link::outside) {
            offers.emplace(sill, link.from);
        } else {
            neighbours[link.from].emplace_back(link.to, sill);
            neighbours[link.to].emplace_back(link.from, sill);
        }
    }
    std::vector spills(hull.compartments.size(), never);
    while (!offers.empty()) {
        const auto [height, compartment] = offers.extract(offers.begin()).value();
        if (height >= spills[compartment]) continue;
        spills[compartment] = height;
        for (const auto& [next, sill] : neighbours[compartment]) offers.emplace(std::max(height, sill), next);
    }
    return spills;
}

}  // namespace unmoor
