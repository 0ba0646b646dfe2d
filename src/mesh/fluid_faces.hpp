#pragma once

#include <optional>

#include "mesh/quads.hpp"

namespace unmoor {

/// The flags of a fluid's vertices.
u8 fluid_flags(const FluidType& type);

/// Returns true and fills in `style` if a face of the fluid at `at` may be merged with others. Otherwise it returns
/// false: a sloping face is appended to `mesh` at once, and a hidden one is left out.
bool fluid_face(Mesh& mesh, const MeshSource& source, int at, Face face, FaceStyle& style);

}  // namespace unmoor
