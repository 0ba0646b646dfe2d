#pragma once

#include "voxel/column.hpp"
#include "voxel/section.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// Lights a box of cells as if nothing lay outside it. On entry `cells.lights` is `open_sky` in the cells that
/// see the sky, and elsewhere dark or what comes from outside. Layers above the lowest `open_layers` give their sky
/// light and take none.
void flood_light(const Content& content, CellBlock& cells, int open_layers);

/// By face, the light of a section's neighbours: null, or nowhere too bright.
using LightsBeside = std::array<const LightLayer*, all_faces.size()>;

/// Lights a section from the sky and its own lamps, and from `beside` where that costs little. What else its neighbours
/// add is for `WorldLight`. Any thread may call it.
void light_section(const Content& content, const Column& column, SectionPos pos, Section& section,
                   const LightsBeside& beside = {});

}  // namespace unmoor
