#include "systems/hulls/ballasting.hpp"

#include "world/ballast.hpp"

namespace unmoor {
namespace {

/// Half the height (m) of the ballast.
constexpr double half_ballast_height = 0.25;
/// So many deeper waterlines are tried.
constexpr int ballast_steps = 10;
/// No more ballast is added once the metacentric height (m) is this much, and the list (degrees) this little.
constexpr double enough_stability = 0.5;
constexpr double slight_list = 1.0;
/// The builder is warned of a list of so many degrees.
constexpr double bad_list = 4.0;

/// A ship with some ballast.
struct Loading {
    double waterline = 0.0;
    Hydrostatics hull;
    /// kg, and where.
    double ballast = 0.0;
    Vec3 ballast_center{0.0};
    /// Metres, and degrees.
    double metacentric_height = 0.0;
    double list = 0.0;

    /// A metre of metacentric height is worth 20 degrees of list.
    double merit() const { return std::min(metacentric_height, enough_stability) - std::max(list, slight_list) / 20.0; }
    bool is_good() const { return metacentric_height >= enough_stability && list <= slight_list; }
};

Loading load_to(const Vessel& vessel, const TrimRules& rules, const Moments& blocks, const TrimPlan& plan,
                bool is_ballasted) {
    Loading loading{plan.waterline, vessel.at(plan.waterline, plan.waterline)};
    const Hydrostatics& hull = loading.hull;
    const double metacentre = metacentre_of(vessel, hull, plan);
    const double mass = hull.displaced.total * rules.water_density;
    Moments whole = blocks;
    // Less than a kilogram is rounding.
    if (is_ballasted && mass > blocks.total + 1.0) {
        loading.ballast = mass - blocks.total;
        const Vec3 wanted = wanted_center(hull, metacentre, blocks.center(), rules, plan);
        const Vec3 lowest = glm::min(hull.extent.min.xyz + half_ballast_height, hull.extent.max.xyz);
        loading.ballast_center =
            glm::clamp((wanted * mass - blocks.first) / loading.ballast, lowest, hull.extent.max.xyz);
        whole.add_point(loading.ballast, loading.ballast_center);
    }
    loading.metacentric_height = metacentre - whole.center().y;
    const Vec3 offset = whole.center() - hull.displaced.center();
    for (const int axis : {0, 2}) {
        const double height = hull.waterplane.spread()[axis][axis] / hull.displaced.total - offset.y;
        loading.list = std::max(loading.list, glm::degrees(std::atan2(std::abs(offset[axis]), std::max(height, 0.05))));
    }
    return loading;
}

/// Ballast leaves the deck and the openings that matter clear of the water.
double deepest_waterline(const Vessel& vessel, const TrimRules& rules, const TrimPlan& plan) {
    const double displaced = vessel.at(plan.waterline, plan.waterline).displaced.total;
    double lowest = plan.deck;
    for (size_t index = 0; index < vessel.spills.size(); ++index) {
        const bool matters = vessel.hull.compartments[index].capacity > rules.risked_share * displaced;
        if (matters && vessel.spills[index] >= plan.waterline) lowest = std::min(lowest, vessel.spills[index]);
    }
    return lowest - std::min(rules.freeboard, 0.2 * (plan.deck - plan.keel));
}

std::string trouble_with(const Loading& loading, const TrimPlan& plan) {
    if (loading.metacentric_height < 0.0) return "It will capsize: make it wider, or its top lighter";
    if (loading.list > bad_list) return text("It will list by about {:.0f}°: spread its weight evenly", loading.list);
    if (loading.waterline > plan.deck && !plan.is_submarine) {
        return "Its deck will be under water: make it wider or lighter";
    }
    return "";
}

}  // namespace

double metacentre_of(const Vessel& vessel, const Hydrostatics& hull, const TrimPlan& plan) {
    return hull.displaced.center().y +
           (plan.is_submarine ? 0.0 : vessel.least_metacentric_radius(plan.waterline, plan.keel));
}

Vec3 wanted_center(const Hydrostatics& hull, double metacentre, Vec3 built, const TrimRules& rules,
                   const TrimPlan& plan) {
    const Vec3 half = hull.extent.half_size();
    const double margin = plan.is_submarine
                              ? rules.submerged_margin
                              : std::max(rules.min_metacentric_height,
                                         rules.metacentric_height_per_beam * 2.0 * std::min(half.x, half.z));
    const Vec3 buoyancy = hull.displaced.center();
    return {buoyancy.x, std::min(built.y, metacentre - margin), buoyancy.z};
}

void stow_ballast(const Grid& grid, const Hydrostatics& hull, double mass, Vec3 center, Trim& trim) {
    const Vec3 half = hull.extent.half_size();
    const Vec3 spread(half.x * 0.8, half_ballast_height, half.z * 0.8);
    trim.ballast_mass = mass;
    trim.ballast = {GridPos(center - spread), GridPos(center + spread)};
    assign_ballast(grid, trim);
}

void ballast_alone(const Vessel& vessel, const TrimRules& rules, const Moments& blocks, TrimPlan& plan) {
    const double volume = blocks.total / rules.water_density;
    const std::optional<double> unladen = vessel.waterline_for(volume);
    if (!unladen) {
        plan.sinks = true;
        plan.trouble = why_it_sinks(vessel, blocks.total);
        return;
    }
    const bool is_light =
        *unladen < plan.waterline && vessel.at(plan.waterline, plan.waterline).displaced.total > volume;
    if (!is_light) plan.waterline = *unladen;
    Loading best = load_to(vessel, rules, blocks, plan, is_light);
    const double first = plan.waterline;
    const double last = plan.is_submarine || best.is_good() ? first : deepest_waterline(vessel, rules, plan);
    for (int step = 1; step <= ballast_steps && last > first && !best.is_good(); ++step) {
        plan.waterline = std::lerp(first, last, static_cast<double>(step) / ballast_steps);
        const Loading deeper = load_to(vessel, rules, blocks, plan, true);
        if (deeper.ballast > 0.0 && deeper.merit() > best.merit()) best = deeper;
    }
    plan.waterline = best.waterline;
    plan.trouble = trouble_with(best, plan);
    if (best.ballast > 0.0) stow_ballast(vessel.grid, best.hull, best.ballast, best.ballast_center, plan.trim);
}

std::string why_it_sinks(const Vessel& vessel, double mass) {
    const double density = TrimRules().water_density;
    const std::vector<Compartment>& compartments = vessel.hull.compartments;
    if (const auto hold = std::ranges::max_element(compartments, {}, &Compartment::capacity);
        hold != compartments.end()) {
        const double spill = vessel.spills[hold - compartments.begin()];
        const double rim = hold->bounds.max.y + 1.0;
        if (spill < rim && vessel.at(rim, -Vessel::never).displaced.total * density >= mass) {
            return text("It will sink: water gets in {:.0f} m over the keel. Close that opening",
                        spill - vessel.grid.bounds().min.y);
        }
    }
    const double borne = vessel.greatest_displacement() * density;
    return text(
        "It will sink: it weighs {:.1f} t. Its hull can float {:.1f} t. Enclose over {:.0f} m³ more air. Or use "
        "lighter blocks",
        mass / 1000.0, borne / 1000.0, std::ceil((mass - borne) / density));
}

}  // namespace unmoor
