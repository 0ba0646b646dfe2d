#pragma once

#include <span>
#include <vector>

#include "content/shape.hpp"

namespace unmoor {

constexpr int crack_stages = 10;

/// Returns the crack stage, counted from 0, for a digging progress from 0 to 1.
int crack_stage(double progress);

/// Triangles that lie just off a block's faces, facing out.
struct CrackMesh {
    /// The cracks, and the edges below them that catch the light.
    std::vector<GridPos> gaps;
    std::vector<GridPos> lips;
};

/// Each stage has all the cracks of the one before. The pattern is fixed to the cell, so it runs on from box to box.
CrackMesh mesh_cracks(std::span<const BlockBox> boxes, Cell cell, int stage);

}  // namespace unmoor
