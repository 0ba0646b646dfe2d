#include "voxel/grid_light.hpp"

#include <limits>

#include "voxel/flood_light.hpp"

namespace unmoor {
namespace {

/// Lets the sky in along both directions of one axis, as far as the first block that dims it.
void admit_sky(const Grid& grid, int axis, CellBlock& cells) {
    struct Span {
        int first = std::numeric_limits<int>::max();
        int last = std::numeric_limits<int>::min();
    };
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const Int3 size = cells.box.size();
    std::vector<Span> blocked(static_cast<size_t>(size[u]) * size[v]);
    const auto line = [&](Cell c) -> Span& {
        return blocked[(c[u] - cells.box.min[u]) + (c[v] - cells.box.min[v]) * size[u]];
    };

    CellBox beam = cells.box;
    beam.min[axis] = Grid::limits.min[axis];
    beam.max[axis] = Grid::limits.max[axis];
    for (const u32 slot : grid.slots_in(beam)) {
        const Brick& brick = grid.brick(slot);
        brick.live.for_each([&](int spot) {
            const Cell cell = cell_at(brick.pos, spot);
            if (!beam.contains(cell) || grid.content().optics(brick.block(spot)).opacity == 0) return;
            line(cell) = {std::min(line(cell).first, cell[axis]), std::max(line(cell).last, cell[axis])};
        });
    }
    int index = 0;
    for (const Cell cell : cells.box) {
        if (cell[axis] < line(cell).first || cell[axis] > line(cell).last) cells.lights[index] = open_sky;
        ++index;
    }
}

}  // namespace

void light_grid(const Grid& grid, CellBlock& out) {
    // Light from further off than this cannot arrive, and none needs to go round by a wider way.
    const CellBox reach = out.box.grown(Light::max_level - 1).clipped(grid.bounds().grown(1).joined(out.box));
    CellBlock cells = grid.copy(reach, CellBlock::Layers::blocks_and_fluids);
    cells.lights.resize(cells.states.size());
    for (int axis = 0; axis < 3; ++axis) admit_sky(grid, axis, cells);
    for (const Cell cell : grid.flames_in(reach)) cells.states[cells.index(cell)] = grid.content().fire();
    flood_light(grid.content(), cells, reach.size().y);
    int index = 0;
    for (const Cell cell : out.box) out.lights[index++] = cells.lights[cells.index(cell)];
}

}  // namespace unmoor
