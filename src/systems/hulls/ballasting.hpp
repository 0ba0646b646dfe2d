#pragma once

#include "systems/hulls/hydrostatics.hpp"
#include "systems/hulls/trim.hpp"

// Where a trim puts its ballast. `hull` is the vessel at the plan's waterline.
namespace unmoor {

/// The height that the centre of mass must stay under. A submarine must also stay upright with no waterline.
double metacentre_of(const Vessel& vessel, const Hydrostatics& hull, const TrimPlan& plan);
/// For the centre of mass: over the centre of buoyancy, low enough, and no higher than it was `built`.
Vec3 wanted_center(const Hydrostatics& hull, double metacentre, Vec3 built, const TrimRules& rules,
                   const TrimPlan& plan);
/// Gives a trim that many kg of ballast, centred there.
void stow_ballast(const Grid& grid, const Hydrostatics& hull, double mass, Vec3 center, Trim& trim);

/// Finishes a plan for blocks whose weight stays as it is, with ballast that lies inside the hull. The ship comes down
/// to the plan's waterline, and further if its own weight or its stability asks for that.
void ballast_alone(const Vessel& vessel, const TrimRules& rules, const Moments& blocks, TrimPlan& plan);

/// Why a vessel that cannot bear that many kg sinks, and what would help.
std::string why_it_sinks(const Vessel& vessel, double mass);

}  // namespace unmoor
