#pragma once

#include "systems/fluids/flow.hpp"
#include "systems/fluids/flow_rule.hpp"
#include "world/world.hpp"

// Setting the ticking bits of the cells whose fluid may have to move.
namespace unmoor {

/// Puts a section on the list of those that tick. Null if it is not loaded.
SectionBits* ticking_bits(World& world, SectionPos pos);

/// For a box within one loaded section in which anything may have changed. In a large one, the dry cells amid dry ones
/// and the sources amid their like are left out, since `next_step` leaves those as they are.
void stir_box(World& world, SectionPos pos, const CellBox& box);

/// For edits that have been made: those cells and all their neighbours.
void stir_around(World& world, SectionPos pos, std::span<const FluidEdit> edits);

/// For the edits of a step of the flow, each of which took the place of the fluid in `before`: only the cells that
/// `next_step` may now find another value for.
void stir_downstream(World& world, const Feeding& feeding, SectionPos pos, std::span<const FluidEdit> edits,
                     std::span<const Fluid> before);

}  // namespace unmoor
