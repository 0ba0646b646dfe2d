#include "desktop/mesh_bench.hpp"

#include "base/profile.hpp"
#include "game/open.hpp"
#include "game/tick.hpp"
#include "mesh/tile.hpp"
#include "world/streaming.hpp"

namespace unmoor {
namespace {

/// Returns the best time of five runs, which leaves out what else the machine was doing.
double best_milliseconds(const std::function<void()>& work) {
    double best = std::numeric_limits<double>::max();
    for (int round = 0; round < 5; ++round) {
        const double start = steady_seconds();
        work();
        best = std::min(best, 1000.0 * (steady_seconds() - start));
    }
    return best;
}

}  // namespace

Result<BenchFigures> bench_mesh() {
    UNMOOR_LET(content, load_base_content());
    UNMOOR_LET(world, open_world(content, nullptr, {"terrain", 1}, {.threads = hardware_threads()}));
    std::vector<double> meshing;
    double whole = 0.0;
    double quads = 0.0;
    // A hundred places 256 blocks apart, which takes in many biomes.
    for (const Cell place : CellBox{{-5, 0, -5}, {4, 0, 4}}) {
        Cell top{place.x * 256, 0, place.z * 256};
        UNMOOR_TRY(load_terrain(*world, CellBox::at(top)));
        top.y = world->columns.find(column_of(containing<Sections>(top)))->height[0] - 1;
        const CellBox box = cells_of(containing<Sections>(top)).grown(1);
        UNMOOR_TRY(load_terrain(*world, box));
        settle_light(*world);
        const CellBlock cells = world->terrain.copy(box, CellBlock::Layers::all);
        const MeshRequest order{world->terrain.snapshot(box), box};
        meshing.push_back(best_milliseconds([&] { mesh_cells(*content, cells); }));
        whole += best_milliseconds([&] { mesh_tile(order); });
        quads += static_cast<double>(mesh_tile(order).shapes.size());
    }
    const auto count = static_cast<double>(meshing.size());
    std::ranges::sort(meshing);
    return BenchFigures{{"mean_ms", std::reduce(meshing.begin(), meshing.end()) / count},
                        {"median_ms", meshing[meshing.size() / 2]},
                        {"slowest_ms", meshing.back()},
                        {"mean_quads", quads / count},
                        {"ready_to_draw_mean_ms", whole / count}};
}

}  // namespace unmoor
