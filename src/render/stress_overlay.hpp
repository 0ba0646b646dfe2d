#pragma once

#include "client/replica.hpp"

namespace unmoor {

/// The faces of the blocks whose strains are drawn in one colour.
struct StressBand {
    glm::vec4 colour{0.0F};
    std::vector<GridPos> triangles;
};

/// What a stress gauge shows, in the grid of one volume.
struct StressOverlay {
    VolumeId volume{};
    std::vector<StressBand> bands;
};

/// It has no bands unless the player holds a gauge. Only the faces that are turned to `eye` are included.
StressOverlay stress_overlay_of(const Replica& replica, WorldPos eye, double alpha);

}  // namespace unmoor
