#include "systems/hulls/trim.hpp"

#include <limits>
#include <map>
#include <set>
#include "systems/hulls/hull_survey.hpp"
#include "systems/hulls/samples.hpp"
#include "world/ballast.hpp"
#include "world/mass.hpp"
#include "world/moments.hpp"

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

/// The samples of a grid's blocks whose middles and heights are the same, which a waterline cuts alike.
struct Stratum {
    /// Weighted by m³.
    Moments volume;
    GridBounds extent{GridPos(Vec3(1e9)), GridPos(Vec3(-1e9))};
};
/// By the height of their middle, and their own height.
using Strata = std::map<std::pair<double, double>, Stratum>;

Strata strata_of(const Grid& grid) {
    Strata strata;
    auto last = strata.end();
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        for_each_sample(grid, grid.brick(slot), grid.brick(slot).live, [&](const Sample& sample) {
            const std::pair key(sample.center.xyz.y, sample.size.y);
            if (last == strata.end() || last->first != key) last = strata.try_emplace(key).first;
            Stratum& stratum = last->second;
            stratum.volume.add_point(sample.volume, sample.center.xyz);
            stratum.extent.min.xyz = glm::min(stratum.extent.min.xyz, sample.center.xyz - sample.size / 2.0);
            stratum.extent.max.xyz = glm::max(stratum.extent.max.xyz, sample.center.xyz + sample.size / 2.0);
        });
    }
    return strata;
}

/// A grid, upright, with its compartments.
struct Vessel {
    const Grid& grid;
    const Hull& hull;
    std::vector<double> spills = spill_heights(hull, grid, up);
    Strata strata = strata_of(grid);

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
    const Wetted air = vessel.air(waterline, rest);
    Hydrostatics result{air.volume, air.surface};
    for (const auto& [key, stratum] : vessel.strata) {
        const auto [middle, height] = key;
        const double depth = (waterline - middle) / height + 0.5;
        if (depth <= 0.0) continue;
        result.displaced.add(stratum.volume, std::min(depth, 1.0));
        if (depth <= 1.0) result.waterplane.add(stratum.volume, 1.0 / height);
        result.extent.min.xyz = glm::min(result.extent.min.xyz, stratum.extent.min.xyz);
        result.extent.max.xyz = glm::max(result.extent.max.xyz, stratum.extent.max.xyz);
    }
    return result;
}

void measure_hull(const Vessel& vessel, const TrimRules& rules, TrimPlan& plan) {
    const Grid& grid = vessel.grid;
    constexpr double none = -std::numeric_limits<double>::infinity();
    plan.keel = -none;
    // For each stack of bricks, the top of each of its lines of cells.
    std::map<BrickPos, std::array<double, 64>> stacks;
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        const auto [stack, added] = stacks.try_emplace({brick.pos.x, 0, brick.pos.z});
        std::array<double, 64>& tops = stack->second;
        if (added) tops.fill(none);
        brick.live.for_each([&](int spot) {
            const BlockState& state = grid.content()[brick.block(spot)];
            if (!state.collides()) return;
            const double y = cell_at(brick.pos, spot).y;
            plan.keel = std::min(plan.keel, y + state.geometry->extent.min.y);
            tops[spot % 64] = std::max(tops[spot % 64], y + state.geometry->extent.max.y);
        });
    }
    std::vector<double> heights;
    for (const auto& [pos, tops] : stacks) {
        for (int line = 0; line < 64; ++line) {
            const double top = tops[line];
            if (top == none) continue;
            // The floor of an open boat is no deck: its rim is.
            const Cell over = cell_at(pos, line) + one_up * static_cast<int>(std::floor(top));
            const auto basin = vessel.hull.shape ? vessel.hull.shape->compartment_at(over) : std::nullopt;
            const double rim = basin ? vessel.spills[*basin] : top;
            heights.push_back(std::isfinite(rim) && rim - top >= top - plan.keel ? rim : top);
        }
    }
    const auto deck = heights.begin() + static_cast<i64>(static_cast<double>(heights.size()) * rules.deck_share);
    std::ranges::nth_element(heights, deck);
    plan.deck = *deck;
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

std::optional<double> floating_waterline(const Grid& grid, const Hull& compartments, double volume) {
    const Vessel vessel{grid, compartments};
    const auto bears = [&](double waterline) {
        return immerse(vessel, waterline, waterline).displaced.total >= volume;
    };
    // It displaces ever more on the way down, except that it loses a compartment at each height that floods one.
    std::set<double> heights(vessel.spills.begin(), vessel.spills.end());
    const double top = grid.bounds().max.y + 1.0;
    heights.erase(heights.upper_bound(top), heights.end());
    heights.insert(top);
    const auto enough = std::ranges::find_if(heights, bears);
    if (enough == heights.end()) return std::nullopt;
    HeightRange range{enough == heights.begin() ? grid.bounds().min.y : *std::prev(enough), *enough};
    while (range.high - range.low > 0.01) {
        const double middle = (range.low + range.high) / 2.0;
        (bears(middle) ? range.high : range.low) = middle;
    }
    return range.high;
}

TrimPlan plan_trim(const Grid& grid, const TrimRules& rules) {
    return plan_trim(grid, survey_hull(grid), rules);
}

TrimPlan plan_trim(const Grid& grid, const Hull& compartments, const TrimRules& rules) {
    TrimPlan plan;
    const Vessel vessel{grid, compartments};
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
