#include "sim/fluids/close_fluid.hpp"

namespace unmoor {
namespace {

/// Fills the hollows in one layer of a box that open on a source outside it, if they would hold it: no side of
/// them is open to the air, and neither is their floor.
void close_layer(WorldVolume& terrain, const CellBox& layer) {
    const auto is_source = [&](CellValue value) {
        const FluidType& fluid = terrain.content()[value.fluid.id()];
        return fluid.is_source() && terrain.content()[fluid.ticker.spreads].ticker.renews;
    };
    const CellBlock cells = terrain.copy(layer.grown(1), CellBlock::Layers::blocks_and_fluids);
    const auto value_at = [&](Cell cell) {
        return CellValue{cells.states[cells.index(cell)], cells.fluids[cells.index(cell)]};
    };
    std::vector<bool> seen(cells.states.size());
    for (const Cell start : layer) {
        if (value_at(start) != CellValue() || seen[cells.index(start)]) continue;
        std::vector<Cell> hollow{start};
        seen[cells.index(start)] = true;
        Fluid outside;
        bool leaks = false;
        size_t next = 0;
        while (next < hollow.size()) {
            const Cell from = hollow[next++];
            leaks |= value_at(from + offset_of(Face::down)) == CellValue();
            for (const Face side : horizontal_faces) {
                const Cell cell = from + offset_of(side);
                const CellValue value = value_at(cell);
                if (!layer.contains(cell)) {
                    leaks |= value == CellValue();
                    if (is_source(value)) outside = value.fluid;
                } else if ((value == CellValue() || is_source(value)) && !seen[cells.index(cell)]) {
                    seen[cells.index(cell)] = true;
                    hollow.push_back(cell);
                }
            }
        }
        if (leaks || !outside) continue;
        for (const Cell cell : hollow) {
            if (value_at(cell) == CellValue()) terrain.set(cell, {StateId::air, outside});
        }
    }
}

}  // namespace

void close_fluid(WorldVolume& terrain, const CellBox& box) {
    for (int y = box.min.y; y <= box.max.y; ++y) {
        close_layer(terrain, {{box.min.x, y, box.min.z}, {box.max.x, y, box.max.z}});
    }
}

}  // namespace unmoor
