#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

// Putting fluid into any volume and taking it out. In the world it comes in cells, and aboard in m³.
namespace unmoor {

/// The most cells that one call may set.
constexpr i64 max_fluid_cells = 1'000'000;

/// Gives every cell of a box that has room that fluid, and returns how many had. Aboard, what that adds or takes is
/// spread over the cell's compartment, and a cell outside the hull has no room.
Result<i64> set_fluid(World& world, VolumeId id, const CellBox& box, Fluid fluid, const Agent& by = {});

/// Adds 1 m³ of a source.
Result<> pour_fluid(const Site& site, FluidId fluid);
/// Takes up to 1 m³: a source from the world, and aboard from the cell's compartment. Returns how much.
Result<double> draw_fluid(const Site& site);

}  // namespace unmoor
