#include "systems/hulls/dive.hpp"

namespace unmoor {
namespace {

/// It hangs in the water with its tanks this full. The rest of them takes it down.
constexpr double neutral_tanks = 0.5;
/// Tanks that hold less than this share of what it displaces would leave it no freeboard.
constexpr double least_tanks = 0.02;

}  // namespace

std::optional<double> submarine_waterline(const Vessel& vessel, const TrimRules& rules, const TrimPlan& plan) {
    const Grid& grid = vessel.grid;
    // m³.
    double tanks = 0.0;
    std::vector<Cell> helms;
    const PartKind tank("ballast");
    const PartKind helm("helm");
    grid.for_each_block([&](Cell cell, StateId state) {
        const BlockType& type = *grid.content()[state].type;
        if (type.vehicle_part == tank) tanks += type.strength / rules.water_density;
        if (type.vehicle_part == helm) helms.push_back(cell);
    });
    if (tanks == 0.0) return std::nullopt;

    // A hatch may well be open while it is trimmed.
    const Vessel shut{grid, vessel.hull, spill_heights(vessel.hull, grid, Vessel::up, true), vessel.layers};
    const double submerged = shut.at(grid.bounds().max.y + 1.0, Vessel::never).displaced.total;
    if (tanks < least_tanks * submerged) return std::nullopt;
    const double volume = submerged - neutral_tanks * tanks;
    const std::optional<double> waterline = volume > 0.0 ? vessel.waterline_for(volume) : std::nullopt;
    if (!waterline || *waterline <= plan.waterline) return std::nullopt;
    const bool has_dry_helm = std::ranges::any_of(helms, [&](Cell cell) {
        const auto room = vessel.hull.shape ? vessel.hull.shape->compartment_at(cell) : std::nullopt;
        return room && shut.spills[*room] == Vessel::never;
    });
    return has_dry_helm || *waterline < plan.deck ? waterline : std::nullopt;
}

}  // namespace unmoor
