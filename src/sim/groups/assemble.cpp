#include "sim/groups/assemble.hpp"

#include "sim/blocks/close_fluid.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/blocks/reactions.hpp"
#include "sim/groups/groups.hpp"
#include "sim/groups/relocation.hpp"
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
            if (state != StateId::air && terrain.content()[state].type->digging.hardness >= 0.0F) {
                grid.set(Cell{} + (cell - box.min), {state});
            }
        }
        if (grid.block_count() > Grid::max_blocks) return check_group_size(grid.bounds(), grid.block_count()).error();
    }
    for (const Cell cell : terrain.cells_with_data(box)) {
        // Sand that was about to fall is part of the group now.
        if (!terrain.content()[terrain.block(cell)].type->has(Behaviour::falls))
            grid.set_data(Cell{} + (cell - box.min), *terrain.data(cell));
    }
    return grid;
}

}  // namespace

Result<VolumeId> assemble(World& world, const CellBox& box, const AssembleOptions& options) {
    UNMOOR_TRY(check_world_box(box));
    UNMOOR_TRY(check_group_size({Cell{}, Cell{} + (box.max - box.min)}, 0));
    UNMOOR_TRY(load_terrain(world, box.grown(1)));
    UNMOOR_LET(grid, copy_blocks(world.terrain, box));
    GroupDef def{options.kind, {in_world(corner_of(box.min))}};
    def.flags = options.flags;
    UNMOOR_TRY(prepare_group(world, grid, def));
    if (options.trim) def.trim = plan_trim(grid).trim;

    const Int3 origin = box.min - Cell{};
    UNMOOR_LET(id, add_group(world, std::move(grid), def));
    const Grid& taken = world.groups.at(id).grid;
    relocate(world, {VolumeId::world, id, {WorldPos(-Vec3(origin))}},
             [&](Cell cell) { return taken.block(cell - origin) != StateId::air; });
    taken.for_each_block([&](Cell cell, StateId /*state*/) { world.terrain.set(cell + origin, {}); });
    const CellBox vacated{taken.bounds().min + origin, taken.bounds().max + origin};
    close_fluid(world.terrain, vacated);
    terrain_cells_changed(world, vacated);
    UNMOOR_TRY(react_around(world, VolumeId::world, {&vacated, 1}));
    return id;
}

}  // namespace unmoor
