#include "sim/groups/assemble.hpp"

#include "sim/blocks/edit.hpp"
#include "sim/groups/groups.hpp"
#include "sim/groups/trim.hpp"

namespace unmoor {
namespace {

Result<Grid> copy_blocks(const WorldVolume& terrain, const CellBox& box) {
    Grid grid(terrain.content());
    for (const SectionPos pos : sections_touching(box)) {
        const Section& section = *terrain.find(pos);
        if (section.blocks.uniform() && section.block(0) == StateId::air) continue;
        for (const Cell cell : box.clipped(cells_of(pos))) {
            const StateId state = section.block(index_in<Sections>(cell));
            if (state != StateId::air && terrain.content()[state].type->hardness >= 0.0F)
                grid.set(Cell{} + (cell - box.min), {state});
        }
        if (grid.block_count() > Grid::max_blocks) return check_group_size(grid.bounds(), grid.block_count()).error();
    }
    return grid;
}

/// Fills the hollows in one layer of a box that open on a source outside it, if they would hold it: no side of
/// them is open to the air, and neither is their floor.
void close_fluid(WorldVolume& terrain, const CellBox& layer) {
    const auto is_source = [&](CellValue value) { return terrain.content()[value.fluid.id()].source; };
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

Result<VolumeId> assemble(World& world, const CellBox& box, const AssembleOptions& options) {
    UNMOOR_TRY(check_world_box(box));
    UNMOOR_TRY(check_group_size({Cell{}, Cell{} + (box.max - box.min)}, 0));
    UNMOOR_TRY(load_terrain(world, box.grown(1)));
    UNMOOR_LET(grid, copy_blocks(world.terrain, box));
    GroupDef def{options.kind, {in_world(corner_of(box.min))}};
    UNMOOR_TRY(check_group(grid, def));
    if (options.trim) def.trim = plan_trim(grid).trim;

    const Int3 origin = box.min - Cell{};
    grid.for_each_block([&](Cell cell, StateId /*state*/) { world.terrain.set(cell + origin, {}); });
    const CellBox vacated{grid.bounds().min + origin, grid.bounds().max + origin};
    for (int y = vacated.min.y; y <= vacated.max.y; ++y) {
        close_fluid(world.terrain, {{vacated.min.x, y, vacated.min.z}, {vacated.max.x, y, vacated.max.z}});
    }
    terrain_cells_changed(world, vacated);
    return add_group(world, std::move(grid), def);
}

}  // namespace unmoor
