#pragma once

#include "voxel/column.hpp"
#include "voxel/section.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// Lights a box of cells as if nothing lay outside it. On entry `cells.lights` is `open_sky` in the cells that
/// see the sky, and dark elsewhere. Layers above the lowest `open_layers` give their sky light and take none.
void flood_light(const Content& content, CellBlock& cells, int open_layers);

/// Lights a section from the sky and its own lamps. What its neighbours add is for `WorldLight`. Any thread may call
/// it.
void light_section(const Content& content, const Column& column, SectionPos pos, Section& section);

}  // namespace unmoor
