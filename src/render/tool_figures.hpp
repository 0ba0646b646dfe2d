#pragma once

#include "client/replica.hpp"
#include "mesh/figures.hpp"
#include "render/tile_meshes.hpp"

namespace unmoor {

/// Adds the bits, blades and reels of tools that run, and the cleats of belts. Positions are measured from `eye`.
void add_tool_figures(const Replica& replica, const TileMeshes& tiles, WorldPos eye, double alpha, Figures& figures);

}  // namespace unmoor
