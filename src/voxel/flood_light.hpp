#pragma once

#include "voxel/column.hpp"
#include "voxel/section.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// Lights a box of cells as if nothing lay outside it, by sweeping each channel 32 cells at a time. On entry,
/// `cells.lights` must be `open_sky` in the cells that see the sky, and elsewhere dark or the light that comes from
/// outside. Layers above the lowest `open_layers` give their sky light and receive none.
void flood_light(const Content& content, CellBlock& cells, int open_layers);

/// The light of a section's neighbours, indexed by face. An entry may be null or too dark, but never too bright.
using LightsBeside = std::array<const LightLayer*, all_faces.size()>;

/// Lights one section from the sky and its own lamps, and from `beside` where that costs little. `WorldLight` adds the
/// rest of its neighbours' light afterwards. Any thread may call it.
void light_section(const Content& content, const Column& column, SectionPos pos, Section& section,
                   const LightsBeside& beside = {});

}  // namespace unmoor
