#pragma once

#include "sim/fluids/flow.hpp"
#include "sim/fluids/flow_rule.hpp"

// Setting the ticking bits of the cells whose fluid may have to move.
namespace unmoor {

/// Puts a section on the list of those that tick. Null if it is not loaded.
SectionBits* ticking_bits(World& world, SectionPos pos);

/// For edits that have been made: those cells and all their neighbours.
void stir_around(World& world, SectionPos pos, std::span<const FluidEdit> edits);

/// For the edits of a step of the flow, each of which took the place of the fluid in `before`: only the cells that
/// `next_step` may now find another value for.
void stir_downstream(World& world, const Feeding& feeding, SectionPos pos, std::span<const FluidEdit> edits,
                     std::span<const Fluid> before);

}  // namespace unmoor
