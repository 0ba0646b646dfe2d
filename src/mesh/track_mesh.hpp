#pragma once

#include "mesh/mesh.hpp"

namespace unmoor {

/// Appends the rails and the ballast of laid track, whose form is in its blocks' data and not in their states. `cells`
/// is the copy of the volume that `mesh_cells` was given.
void add_laid_track(Mesh& mesh, const Volume& volume, const CellBlock& cells);

}  // namespace unmoor
