#include "desktop/allocator.hpp"

#include <malloc.h>

namespace unmoor {

void return_large_blocks() {
    constexpr int megabyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, megabyte);
    // Setting the one fixes the other, at a size that would have the heap shrink and grow in every frame.
    mallopt(M_TRIM_THRESHOLD, 16 * megabyte);
}

}  // namespace unmoor
