#pragma once

#include "app/bench.hpp"

namespace unmoor {

/// Plays a new world in a real window, by default at 1280 × 720 with a view of 128 blocks and no shadows. It needs a
/// display.
Result<BenchFigures> bench_frames(const BenchCommand& command);

}  // namespace unmoor
