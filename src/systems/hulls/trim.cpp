#include "systems/hulls/trim.hpp"

#include <set>
#include "systems/hulls/ballasting.hpp"
#include "systems/hulls/dive.hpp"
#include "systems/hulls/hull_survey.hpp"
#include "systems/hulls/hydrostatics.hpp"
#include "world/mass.hpp"

namespace unmoor {
namespace {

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
        const double displaced = vessel.at(waterline, waterline).displaced.total;
        const double at_risk = vessel.air(waterline, waterline, waterline + 0.7 * rules.freeboard).volume.total;
        if (displaced > most && at_risk <= rules.risked_share * displaced) {
            std::tie(best, most) = std::pair(waterline, displaced);
        }
    }
    return best;
}

/// Scales the blocks so that they and the least ballast that will do make the ship lie at the plan's waterline.
void scale_and_ballast(const Vessel& vessel, const TrimRules& rules, const Moments& blocks, TrimPlan& plan) {
    const Hydrostatics hull = vessel.at(plan.waterline, plan.waterline);
    const double mass = hull.displaced.total * rules.water_density;
    const Vec3 built = blocks.center();
    const Vec3 wanted = wanted_center(hull, metacentre_of(vessel, hull, plan), built, rules, plan);

    // The least share of ballast that moves it there from inside the hull.
    double share = 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        const double shift = wanted[axis] - built[axis];
        if (std::abs(shift) < 1e-6) continue;
        const double furthest = (shift > 0.0 ? hull.extent.max : hull.extent.min).xyz[axis] - built[axis];
        share = std::max(share, std::abs(shift) / std::max(std::abs(furthest), std::abs(shift)));
    }
    share = std::min(share, rules.max_ballast_share);

    plan.trim.density_scale = (1.0 - share) * mass / blocks.total;
    if (share > 0.0) stow_ballast(vessel.grid, hull, share * mass, built + (wanted - built) / share, plan.trim);
}

}  // namespace

std::optional<double> floating_waterline(const Grid& grid, const Hull& compartments, double volume) {
    return Vessel{grid, compartments}.waterline_for(volume);
}

TrimPlan plan_trim(const Grid& grid, const TrimRules& rules) {
    return plan_trim(grid, survey_hull(grid), rules);
}

TrimPlan plan_trim(const Grid& grid, const Hull& compartments, const TrimRules& rules) {
    TrimPlan plan;
    const Vessel vessel{grid, compartments};
    measure_hull(vessel, rules, plan);
    plan.waterline = clear_the_ports(vessel, rules, plan);
    if (const std::optional<double> waterline = submarine_waterline(vessel, rules, plan)) {
        plan.waterline = *waterline;
        plan.is_submarine = true;
    }
    GridMass sums;
    sums.update(grid, grid.bounds());
    if (rules.density_scale) {
        plan.trim.density_scale = *rules.density_scale;
        Moments blocks;
        blocks.add(sums.blocks(), plan.trim.density_scale);
        ballast_alone(vessel, rules, blocks, plan);
    } else {
        scale_and_ballast(vessel, rules, sums.blocks(), plan);
    }
    return plan;
}

}  // namespace unmoor
