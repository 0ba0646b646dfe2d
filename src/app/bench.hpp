#pragma once

#include "app/cli.hpp"

namespace unmoor {

using BenchFigures = std::vector<std::pair<std::string, double>>;

struct Benchmark {
    std::string name;
    Result<BenchFigures> (*run)();
};

/// Runs the benchmarks and prints their figures. `first` are those of a program that has graphics.
Result<> bench(const BenchCommand& command, std::vector<Benchmark> first = {});

}  // namespace unmoor
