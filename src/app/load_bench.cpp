#include "app/load_bench.hpp"

#include "base/profile.hpp"
#include "game/open.hpp"
#include "systems/structure/judging.hpp"
#include "systems/structure/load.hpp"
#include "systems/structure/state.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/world.hpp"

namespace unmoor {
namespace {

/// Returns the mean time of `runs` runs.
double milliseconds_for(int runs, const std::function<void()>& work) {
    const double start = steady_seconds();
    for (int run = 0; run < runs; ++run) work();
    return 1000.0 * (steady_seconds() - start) / runs;
}

/// Times the two by turns and for about as long each, so that a machine whose speed varies treats them alike. Adds the
/// medians of seven rounds.
void compare_sizes(BenchFigures& figures, const std::string& name, const LoadCase& small, const LoadCase& large) {
    constexpr size_t rounds = 7;
    std::array<std::array<double, rounds>, 3> samples{};
    for (size_t round = 0; round < rounds; ++round) {
        samples[0][round] = milliseconds_for(10, [&] { judge(small); });
        samples[1][round] = milliseconds_for(1, [&] { judge(large); });
        samples[2][round] = samples[1][round] / samples[0][round];
    }
    const std::array labels{"small_" + name + "_ms", "large_" + name + "_ms", name + "_ratio"};
    for (size_t row = 0; row < samples.size(); ++row) {
        std::ranges::sort(samples[row]);
        figures.emplace_back(labels[row], samples[row][rounds / 2]);
    }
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

}  // namespace

Result<BenchFigures> bench_load() {
    UNMOOR_LET(content, load_base_content());
    BenchFigures figures;
    std::vector<LoadCase> standing;
    std::vector<LoadCase> falling;
    for (const auto& [size, rows] : {std::pair("small", 5), std::pair("large", 53)}) {
        UNMOOR_LET(world, open_world(content, nullptr, {"flat", 1}, {}));
        UNMOOR_LET(id, build_block_of_flats(*world, rows));
        Group& group = world->groups.at(id);
        figures.emplace_back(text("{}_blocks", size), group.grid.block_count());
        figures.emplace_back(text("{}_snapshot_ms", size), milliseconds_for(10, [&] { load_case_of(*world, group); }));
        standing.push_back(load_case_of(*world, group));
        group.get<LoadState>().proof = Proof::proven;
        UNMOOR_TRY(fill_cells(*world, id, {{0, 1, 0}, {8 * rows, 4, 39}}, {}));
        falling.push_back(load_case_of(*world, group));
        if (!judge(standing.back()).supported) return fail("the building has no supports");
        if (judge(falling.back()).cracks.empty()) return fail("the building did not fall");
    }
    compare_sizes(figures, "standing", standing[0], standing[1]);
    compare_sizes(figures, "falling", falling[0], falling[1]);
    return figures;
}

}  // namespace unmoor
