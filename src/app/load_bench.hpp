#pragma once

#include "app/bench.hpp"

namespace unmoor {

/// Times the load check of a building as it stands, and with the ground floor gone under its front half.
Result<BenchFigures> bench_load();

}  // namespace unmoor
