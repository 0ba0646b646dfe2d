#pragma once

#include <functional>
#include <map>
#include "app/cli.hpp"

namespace unmoor {

using BenchFigures = std::vector<std::pair<std::string, double>>;

struct Benchmark {
    std::string name;
    std::function<Result<BenchFigures>()> run;
};

/// The benchmarks that are Lua scenes, by name.
std::map<std::string, fs::path> bench_scenes();

/// Runs the benchmarks and prints their figures. `first` holds the extra benchmarks of a program that has graphics.
Result<> bench(const BenchCommand& command, std::vector<Benchmark> first = {});

}  // namespace unmoor
