#include "play/heap_trimmer.hpp"

#include "base/log.hpp"
#include "base/process.hpp"
#include "base/profile.hpp"

namespace unmoor {

void HeapTrimmer::follow(const TileMeshes& tiles) {
    // A view of 512 blocks has about 12,000 tiles.
    constexpr u64 tiles_per_trim = 4096;
    if (!tiles.idle() || tiles.coverage() - coverage_ < tiles_per_trim) return;
    coverage_ = tiles.coverage();
    const double start = steady_seconds();
    trim_heap();
    log::debug("trimmed the heap in {:.1f} ms", (steady_seconds() - start) * 1000.0);
}

}  // namespace unmoor
