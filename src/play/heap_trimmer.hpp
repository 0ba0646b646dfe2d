#pragma once

#include "render/tile_meshes.hpp"

namespace unmoor {

/// Gives the holes in the heap back to the system, once the meshes have caught up with a great change of the view.
class HeapTrimmer {
public:
    /// Call it once in each frame.
    void follow(const TileMeshes& tiles);

private:
    /// `TileMeshes::coverage` at the last trim.
    u64 coverage_ = 0;
};

}  // namespace unmoor
