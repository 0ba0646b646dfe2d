#include "sim/groups/trim.hpp"

#include <limits>
#include <set>
#include <unordered_map>

#include "sim/fluids/hull_survey.hpp"
#include "sim/fluids/samples.hpp"
#include "sim/groups/ballast.hpp"

namespace unmoor {
namespace {

/// What a hull does to still water at one waterline.
struct Hydrostatics {
    /// Weighted by displaced volume.
    Moments displaced;
    /// Weighted by the area that the waterline cuts.
    Moments waterplane;
    /// Around all that is wet.
    GridBounds extent{GridPos(Vec3(1e9)), GridPos(Vec3(-1e9))};

    /// How far the metacentre lies over the centre of buoyancy, for a heel about the worst axis.
    double metacentric_radius() const {
        return std::max(0.0, least_level_spread(waterplane.spread())) / displaced.total;
    }
};

constexpr Vec3 up(0, 1, 0);

/// A grid, upright, with its compartments.
struct Vessel {
    const Grid& grid;
    Hull hull = survey_hull(grid);
    std::vector<double> spills = spill_heights(hull, grid, up);

    /// The air under a waterline in the compartments that the sea gets into at a height from `low` up to `high`.
    Wetted air(double waterline, double low, double high = std::numeric_limits<double>::infinity()) const {
        Wetted sum;
        for (size_t index = 0; index < spills.size(); ++index) {
            if (spills[index] < low || spills[index] > high) continue;
            for (const Bay& bay : hull.compartments[index].bays) sum.add(bay, up, waterline);
        }
        return sum;
    }
};

/// `rest` is the waterline that decides which compartments are dry.
Hydrostatics immerse(const Vessel& vessel, double waterline, double rest) {
    const Grid& grid = vessel.grid;
    const Wetted air = vessel.air(waterline, rest);
    Hydrostatics result{air.volume, air.surface};
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        for_each_sample(grid, grid.brick(slot), grid.brick(slot).live, [&](const Sample& sample) {
            const double depth = (waterline - sample.center.xyz.y) / sample.size.y + 0.5;
            if (depth <= 0.0) return;
            result.displaced.add_point(sample.volume * std::min(depth, 1.0), sample.center.xyz);
            if (depth <= 1.0) result.waterplane.add_point(sample.volume / sample.size.y, sample.center.xyz);
            result.extent.min.xyz = glm::min(result.extent.min.xyz, sample.center.xyz - sample.size / 2.0);
            result.extent.max.xyz = glm::max(result.extent.max.xyz, sample.center.xyz + sample.size / 2.0);
        });
    }
    return result;
}

void measure_hull(const Vessel& vessel, const TrimRules& rules, TrimPlan& plan) {
    const Grid& grid = vessel.grid;
    plan.keel = std::numeric_limits<double>::infinity();
    std::unordered_map<Cell, double, GridPointHash> tops;
    grid.for_each_block([&](Cell cell, StateId state) {
        if (!grid.content()[state].collides()) return;
        const GridBounds box = grid.content()[state].geometry->extent.at(cell);
        plan.keel = std::min(plan.keel, box.min.xyz.y);
        double& top = tops.try_emplace({cell.x, 0, cell.z}, box.max.xyz.y).first->second;
        top = std::max(top, box.max.xyz.y);
    });
    std::vector<double> heights;
    heights.reserve(tops.size());
    for (const auto& [line, top] : tops) {
        // The floor of an open boat is no deck: its rim is.
        const Cell over{line.x, static_cast<int>(std::floor(top)), line.z};
        const auto basin = vessel.hull.shape ? vessel.hull.shape->compartment_at(over) : std::nullopt;
        const double rim = basin ? vessel.spills[*basin] : top;
        heights.push_back(std::isfinite(rim) && rim - top >= top - plan.keel ? rim : top);
    }
    std::ranges::sort(heights);
    plan.deck = heights[static_cast<size_t>(static_cast<double>(heights.size()) * rules.deck_share)];
    plan.waterline = plan.keel + rules.draught_share * (plan.deck - plan.keel);
}

/// Where ports lie under the usual waterline or just over it, the ship rides higher if that lets it carry more.
double clear_the_ports(const Vessel& vessel, const TrimRules& rules, const TrimPlan& plan) {
    std::set<double, std::greater<>> waterlines{plan.waterline};
    for (const double spill : vessel.spills) {
        const double under = spill - rules.freeboard;
        if (under < plan.waterline && under - plan.keel >= rules.least_draught_share * (plan.waterline - plan.keel)) {
            waterlines.insert(under);
        }
    }
    double best = plan.waterline;
    double most = 0.0;
    int tries = waterlines.size() > 1 ? rules.max_waterlines : 0;
    for (const double waterline : waterlines) {
        if (tries-- == 0) break;
        const double displaced = immerse(vessel, waterline, waterline).displaced.total;
        const double at_risk = vessel.air(waterline, waterline, waterline + 0.7 * rules.freeboard).volume.total;
        if (displaced > most && at_risk <= rules.risked_share * displaced) {
            std::tie(best, most) = std::pair(waterline, displaced);
        }
    }
    return best;
}

}  // namespace

TrimPlan plan_trim(const Grid& grid, const TrimRules& rules) {
    TrimPlan plan;
    const Vessel vessel{grid};
    measure_hull(vessel, rules, plan);
    plan.waterline = clear_the_ports(vessel, rules, plan);
    const Hydrostatics hull = immerse(vessel, plan.waterline, plan.waterline);
    const Vec3 buoyancy = hull.displaced.center();
    const double mass = hull.displaced.total * rules.water_density;

    // A hull of blocks changes its section from one layer to the next, so the worst nearby one counts.
    const double swing = 0.25 * std::min(1.0, plan.waterline - plan.keel);
    const double radius = std::min({hull.metacentric_radius(),
                                    immerse(vessel, plan.waterline - swing, plan.waterline).metacentric_radius(),
                                    immerse(vessel, plan.waterline + swing, plan.waterline).metacentric_radius()});
    const Vec3 half = hull.extent.half_size();
    const double margin =
        std::max(rules.min_metacentric_height, rules.metacentric_height_per_beam * 2.0 * std::min(half.x, half.z));

    GridMass sums;
    sums.update(grid, grid.bounds());
    const Vec3 built = sums.blocks().center();
    // The centre of mass must lie over the centre of buoyancy, and low enough.
    const Vec3 wanted(buoyancy.x, std::min(built.y, buoyancy.y + radius - margin), buoyancy.z);

    // The least share of ballast that moves it there from inside the hull.
    double share = 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        const double shift = wanted[axis] - built[axis];
        if (std::abs(shift) < 1e-6) continue;
        const double furthest = (shift > 0.0 ? hull.extent.max : hull.extent.min).xyz[axis] - built[axis];
        share = std::max(share, std::abs(shift) / std::max(std::abs(furthest), std::abs(shift)));
    }
    share = std::min(share, rules.max_ballast_share);

    plan.trim.density_scale = (1.0 - share) * mass / sums.blocks().total;
    if (share > 0.0) {
        const GridPos center(built + (wanted - built) / share);
        const Vec3 spread(half.x * 0.8, 0.25, half.z * 0.8);
        plan.trim.ballast_mass = share * mass;
        plan.trim.ballast = {center - spread, center + spread};
        assign_ballast(grid, plan.trim);
    }
    return plan;
}

}  // namespace unmoor
