#pragma once

#include "client/client.hpp"
#include "mesh/figures.hpp"
#include "render/tile_meshes.hpp"

namespace unmoor {

/// Adds the blocks that pistons have just moved, on their way. Positions are measured from `eye`.
void add_stroke_figures(const Client& client, const TileMeshes& tiles, WorldPos eye, double alpha, Figures& figures);

}  // namespace unmoor
