#pragma once

#include "voxel/hold.hpp"

// The level cuts through a hull's compartments: where its pools lie, and where the sea is not to be drawn.
namespace unmoor {

/// Few boxes that hold the cells of each compartment.
std::vector<std::vector<CellBox>> compartment_boxes(const HoldShape& shape);

/// Appends triangles that cover the cut through a box at a height. They are in the world's axes, measured from `eye`.
void add_section(std::vector<glm::vec3>& corners, const GridBounds& box, const Pose& pose, double height, WorldPos eye);

}  // namespace unmoor
