#pragma once

#include "sim/world.hpp"

// The world's fluid in motion. Only the cells whose `ticking` bit is set are looked at, so still fluid costs nothing.
namespace unmoor {

struct FluidEdit {
    u16 index = 0;
    Fluid fluid;
};

/// The one path for a change to the fluid alone: light, saving, clients, groups and the flow follow. The cells are
/// those of a section, and all within one cell of them is loaded.
void change_fluids(World& world, SectionPos pos, std::span<const FluidEdit> edits);

/// Something changed in a box, so the fluid in and around it may have to move.
void stir_fluids(World& world, const CellBox& box);
/// A section has been loaded: its own flow resumes, and any that waited for it.
void resume_fluids(World& world, SectionPos pos);

/// Fails only if terrain could not be read.
Result<> tick_fluids(World& world);

}  // namespace unmoor
