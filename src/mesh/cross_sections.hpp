#pragma once

#include "voxel/hold.hpp"

// Horizontal cross-sections of a hull's compartments. They give the surfaces of its pools, and the areas in which the
// sea must not be drawn.
namespace unmoor {

/// For each compartment, returns a few boxes that together cover its cells.
std::vector<std::vector<CellBox>> compartment_boxes(const HoldShape& shape);

/// Appends triangles that cover the cross-section of a box at world height `height`. They are in the world's axes,
/// relative to `eye`.
void add_cross_section(std::vector<glm::vec3>& corners, const GridBounds& box, const Pose& pose, double height,
                       WorldPos eye);

}  // namespace unmoor
