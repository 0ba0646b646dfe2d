#pragma once

#include "mesh/tile.hpp"

namespace unmoor {

/// Whether any quad of a mesh has sky light. `TileMesh::sunlit` also counts those that glow, whose light is unknown.
bool has_sky_light(const TileMesh& mesh);

/// Removes the quads that can be seen from none of the pockets `kept`, and returns the pockets that have lost any.
Pockets::Set keep_pockets(TileMesh& mesh, Pockets::Set kept);

/// Takes out what cannot be made out from afar: the crossed sheets of plants, the undersides of leaves, and what lies
/// deep under the sea. `floor` is the height of the tile's lowest cells.
void drop_far_detail(TileMesh& mesh, int floor);

}  // namespace unmoor
