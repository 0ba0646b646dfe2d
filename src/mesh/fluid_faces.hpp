#pragma once

#include <optional>

#include "mesh/quads.hpp"

namespace unmoor {

/// The flags of a fluid's vertices.
u8 fluid_flags(const FluidType& type);

/// How a face of the fluid at `at` is drawn, if it may be merged with others. One that slopes is appended to `mesh`
/// instead, and one that is hidden is left out.
bool fluid_face(Mesh& mesh, const MeshSource& source, int at, Face face, FaceStyle& style);

}  // namespace unmoor
