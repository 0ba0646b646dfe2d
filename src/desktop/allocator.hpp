#pragma once

namespace unmoor {

/// Has large blocks of memory go back to the system when they are freed. Left alone, glibc keeps them in its heap, and
/// the vertex buffers that a driver regrows there leave holes.
void return_large_blocks();

}  // namespace unmoor
