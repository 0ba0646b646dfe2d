#include "app/bench.hpp"

#include <chrono>
#include <cstdio>

#include "content/json.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/groups/assemble.hpp"
#include "sim/structure/load.hpp"
#include "sim/tick.hpp"

namespace unmoor {
namespace {

using Figures = std::vector<std::pair<std::string, double>>;

/// The least of a few runs, in milliseconds.
double milliseconds_for(const std::function<void()>& work, int runs = 5) {
    double least = std::numeric_limits<double>::infinity();
    for (; runs > 0; --runs) {
        const auto start = std::chrono::steady_clock::now();
        work();
        least = std::min(least,
                         std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    return least;
}

/// Builds ten storeys of rooms, in rows of nine, and assembles them. Each row is about 12,000 blocks.
Result<VolumeId> build_block_of_flats(World& world, int rows) {
    UNMOOR_LET(bricks, world.content->parse("stone_bricks"));
    const CellBox whole{{0, 0, 0}, {8 * rows, 50, 72}};
    UNMOOR_TRY(fill_cells(world, VolumeId::world, whole, bricks));
    for (const Cell room : CellBox{{0, 0, 0}, {rows - 1, 9, 8}}) {
        const Cell corner{room.x * 8 + 1, room.y * 5 + 1, room.z * 8 + 1};
        UNMOOR_TRY(fill_cells(world, VolumeId::world, {corner, corner + Int3(6, 3, 6)}, {}));
    }
    return assemble(world, whole, {});
}

/// A building is judged as it stands, and with the ground floor gone under its front half.
Result<Figures> bench_load() {
    UNMOOR_LET(content, load_base_content());
    Figures figures;
    std::array<double, 2> smaller{};
    for (const int rows : {5, 52}) {
        UNMOOR_LET(world, open_world(content, nullptr, {"flat", 1}, {}));
        UNMOOR_LET(id, build_block_of_flats(*world, rows));
        Group& group = world->groups.at(id);
        const std::string size = rows == 5 ? "small" : "large";
        figures.emplace_back(size + "_blocks", group.grid.block_count());

        std::optional<LoadCase> load;
        figures.emplace_back(size + "_snapshot_ms", milliseconds_for([&] { load = load_case_of(*world, group); }));
        Verdict verdict;
        std::array<double, 2> times{};
        times[0] = milliseconds_for([&] { verdict = judge(*load); });
        if (!verdict.supported || !verdict.cracks.empty()) return fail("the building did not stand");

        group.record.proof = Proof::proven;
        UNMOOR_TRY(fill_cells(*world, id, {{0, 1, 0}, {8 * rows, 4, 39}}, {}));
        load = load_case_of(*world, group);
        times[1] = milliseconds_for([&] { verdict = judge(*load); });
        if (verdict.cracks.empty()) return fail("the building did not fall");
        figures.insert(figures.end(), {{size + "_standing_ms", times[0]}, {size + "_falling_ms", times[1]}});
        if (rows != 5) {
            figures.insert(figures.end(),
                           {{"standing_ratio", times[0] / smaller[0]}, {"falling_ratio", times[1] / smaller[1]}});
        }
        smaller = times;
    }
    return figures;
}

}  // namespace

Result<> bench(const BenchCommand& command) {
    constexpr std::array benchmarks{std::pair("load", bench_load)};
    Json::Object all;
    for (const auto& [name, run] : benchmarks) {
        if (!command.name.empty() && command.name != name) continue;
        UNMOOR_LET(figures, run());
        all[name] = Json::Object(figures.begin(), figures.end());
        for (const auto& [label, value] : command.json ? Figures() : figures) {
            std::puts(text("{:<8} {:<20} {:>12.2f}", name, label, value).c_str());
        }
    }
    if (command.json) std::puts(Json(all).dump().c_str());
    return {};
}

}  // namespace unmoor
