#pragma once

#include "app/bench.hpp"

namespace unmoor {

/// Meshes the sections that hold the surface of generated land and sea, on one thread. It needs no display.
Result<BenchFigures> bench_mesh();

}  // namespace unmoor
