#pragma once

#include "base/types.hpp"

namespace unmoor::gl {

/// Work that has been handed to OpenGL.
struct Counts {
    /// Draw calls. A multi-draw is one call of several `runs`, and any other call is one run.
    i64 calls = 0;
    i64 runs = 0;
    /// Pairs of triangles, over all instances.
    i64 quads = 0;
    /// What has been written to buffers and textures. Uniforms and copies within the GPU are not counted.
    i64 uploaded_bytes = 0;

    Counts operator-(const Counts& earlier) const {
        return {calls - earlier.calls, runs - earlier.runs, quads - earlier.quads,
                uploaded_bytes - earlier.uploaded_bytes};
    }
};

/// Wraps libepoxy's pointers to every function of OpenGL 3.3 that draws, and to those that upload, so that no caller
/// has to count for itself. It may be called again.
void start_counting();

/// The totals since `start_counting`. Only the thread that draws may call it.
Counts counts_so_far();

}  // namespace unmoor::gl
