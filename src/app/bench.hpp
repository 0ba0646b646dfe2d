#pragma once

#include "app/cli.hpp"

namespace unmoor {

/// Runs the benchmarks and prints their figures.
Result<> bench(const BenchCommand& command);

}  // namespace unmoor
