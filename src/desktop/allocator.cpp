#include "desktop/allocator.hpp"

#include <malloc.h>

#include "base/log.hpp"
#include "base/process.hpp"

namespace unmoor {

void return_large_blocks() {
    constexpr int megabyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, megabyte);
    // Setting the one fixes the other, at a size that would have the heap shrink and grow in every frame.
    mallopt(M_TRIM_THRESHOLD, 16 * megabyte);
}

void HeapTrimmer::follow(const TileMeshes& tiles) {
    // A view of 512 blocks has about 12,000 tiles.
    constexpr u64 tiles_per_trim = 4096;
    if (!tiles.idle() || tiles.coverage() - coverage_ < tiles_per_trim) return;
    coverage_ = tiles.coverage();
    const double start = thread_seconds();
    malloc_trim(0);
    log::debug("trimmed the heap in {:.1f} ms", (thread_seconds() - start) * 1000.0);
}

}  // namespace unmoor
