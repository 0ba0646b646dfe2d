#include "app/bench.hpp"

#include <cstdio>

#include "app/load_bench.hpp"
#include "base/jobs.hpp"
#include "base/log.hpp"
#include "content/json.hpp"
#include "script/scene.hpp"

namespace unmoor {
namespace {

Result<BenchFigures> bench_scene(const fs::path& script) {
    BenchFigures figures;
    const auto take = [&](const std::string& label, double figure) { figures.emplace_back(label, figure); };
    UNMOOR_TRY(run_scene(script, {.threads = hardware_threads(), .report = take}));
    return figures;
}

}  // namespace

std::map<std::string, fs::path> bench_scenes() {
    std::map<std::string, fs::path> scenes;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(data_folder() / "bench", error)) {
        if (entry.path().extension() == ".lua") scenes[entry.path().stem().string()] = entry.path();
    }
    return scenes;
}

Result<> bench(const BenchCommand& command, std::vector<Benchmark> first) {
    std::vector<Benchmark> benchmarks = std::move(first);
    benchmarks.push_back({"load", bench_load});
    for (const auto& [name, script] : bench_scenes()) {
        benchmarks.push_back({name, std::bind_front(bench_scene, script)});
    }
    Json::Object all;
    for (const auto& [name, run] : benchmarks) {
        if (!command.name.empty() && command.name != name) continue;
        if (command.json) log::info("running {}", name);
        UNMOOR_LET(figures, run());
        all[name] = Json::Object(figures.begin(), figures.end());
        for (const auto& [label, value] : command.json ? BenchFigures() : figures) {
            std::puts(text("{:<10} {:<28} {:>12.3f}", name, label, value).c_str());
        }
        std::fflush(stdout);
    }
    if (command.json) std::puts(Json(all).dump().c_str());
    return {};
}

}  // namespace unmoor
