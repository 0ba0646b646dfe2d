#pragma once

#include "render/tile_meshes.hpp"

namespace unmoor {

/// Has large blocks of memory go back to the system when they are freed. Left alone, glibc keeps them in its heap, and
/// the vertex buffers that a driver regrows there leave holes.
void return_large_blocks();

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
