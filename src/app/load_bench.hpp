#pragma once

#include "app/bench.hpp"

namespace unmoor {

/// A building is judged as it stands, and with the ground floor gone under its front half.
Result<BenchFigures> bench_load();

}  // namespace unmoor
