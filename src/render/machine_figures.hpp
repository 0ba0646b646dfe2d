#pragma once

#include "client/replica.hpp"
#include "mesh/figures.hpp"
#include "render/tile_meshes.hpp"

namespace unmoor {

/// Adds the figures of joints, and of vehicles' wheels, blades and flames. Positions are measured from `eye`.
void add_machine_figures(const Replica& replica, const TileMeshes& tiles, WorldPos eye, double alpha, Figures& figures);

}  // namespace unmoor
