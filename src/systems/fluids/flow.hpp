#pragma once

#include "world/world.hpp"

// The world's fluid in motion. Only the cells whose `ticking` bit is set are looked at, so still fluid costs nothing.
namespace unmoor {

struct FluidEdit {
    u16 index = 0;
    Fluid fluid;
};

/// The one path for a change to the fluid alone: light, saving, clients, groups and the flow follow. The cells are
/// those of a section, and all within one cell of them is loaded.
void change_fluids(World& world, SectionPos pos, std::span<const FluidEdit> edits);

void install_fluids(Registry& registry);

}  // namespace unmoor
