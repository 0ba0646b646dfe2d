#include "sim/groups/assemble.hpp"

#include "sim/blocks/edit.hpp"
#include "sim/blocks/reactions.hpp"
#include "sim/fire/flames.hpp"
#include "sim/fluids/pouring.hpp"
#include "sim/groups/groups.hpp"
#include "sim/groups/moor.hpp"
#include "sim/groups/relocation.hpp"
#include "sim/groups/trim.hpp"
#include "sim/streaming.hpp"

namespace unmoor {

namespace {

Result<> check_extent(World& world, const CellBox& box) {
    UNMOOR_TRY(check_world_box(box));
    UNMOOR_TRY(check_group_size({Cell{}, Cell{} + (box.max - box.min)}, 0));
    return load_terrain(world, box.grown(1));
}

/// Fire goes along too, but not as blocks.
bool can_be_taken(const BlockState& block) {
    return block.type->digging.hardness >= 0.0F && !is_fire(block);
}

Result<Grid> copy_blocks(const WorldVolume& terrain, const CellBox& box) {
    Grid grid(terrain.content());
    for (const SectionPos pos : sections_touching(box)) {
        const Section& section = *terrain.find(pos);
        if (section.blocks.uniform() && section.block(0) == StateId::air) continue;
        for (const Cell cell : box.clipped(cells_of(pos))) {
            const StateId state = section.block(index_in<Sections>(cell));
            if (state != StateId::air && can_be_taken(terrain.content()[state])) {
                grid.set(Cell{} + (cell - box.min), {state});
            }
        }
        if (grid.block_count() > Grid::max_blocks) return check_group_size(grid.bounds(), grid.block_count()).error();
    }
    return grid;
}

/// `grid` is a copy of blocks of the world, counted from the lowest corner of `box`.
Result<VolumeId> take_out(World& world, Grid grid, const CellBox& box, const AssembleOptions& options) {
    const Int3 origin = box.min - Cell{};
    for (const Cell cell : world.terrain.cells_with_data(box)) {
        // Sand that was about to fall is part of the group now.
        const bool falls = (*world.content)[world.terrain.block(cell)].type->has(Behaviour::falls);
        if (!falls) grid.set_data(cell - origin, *world.terrain.data(cell));
    }
    GroupDef def{.kind = options.kind,
                 .pose = {in_world(corner_of(box.min))},
                 .flags = options.flags,
                 .debris = options.debris,
                 .slippery = options.broken_off};
    UNMOOR_TRY(prepare_group(world, grid, def));
    if (options.trim) def.trim = plan_trim(grid).trim;
    UNMOOR_LET(id, add_group(world, std::move(grid), def));

    Group& group = world.groups.at(id);
    group.home = def.pose;
    const Grid& taken = group.grid;
    relocate(world, {VolumeId::world, id, {WorldPos(-Vec3(origin))}},
             [&](Cell cell) { return taken.block(cell - origin) != StateId::air; });
    taken.for_each_block([&](Cell cell, StateId /*state*/) { world.terrain.set(cell + origin, {}); });
    const CellBox vacated{taken.bounds().min + origin, taken.bounds().max + origin};
    take_fluid_aboard(world, group);
    terrain_cells_changed(world, vacated);
    pass_on_flames(world, {VolumeId::world, id, {WorldPos(-Vec3(origin))}}, vacated);
    for (const Cell cell : world.terrain.flames_in(vacated.grown(1))) starve({world, VolumeId::world, cell});
    return id;
}

}  // namespace

Result<VolumeId> assemble(World& world, const CellBox& box, const AssembleOptions& options) {
    UNMOOR_TRY(check_extent(world, box));
    UNMOOR_LET(grid, copy_blocks(world.terrain, box));
    const CellBox vacated{grid.bounds().min + (box.min - Cell{}), grid.bounds().max + (box.min - Cell{})};
    UNMOOR_LET(id, take_out(world, std::move(grid), box, options));
    UNMOOR_TRY(react_around(world, VolumeId::world, {&vacated, 1}));
    return id;
}

Result<VolumeId> assemble(World& world, std::span<const Cell> cells, const AssembleOptions& options) {
    CellBox box;
    for (const Cell cell : cells) box = box.joined(CellBox::at(cell));
    UNMOOR_TRY(check_extent(world, box));
    Grid grid(*world.content);
    for (const Cell cell : cells) {
        const StateId state = world.terrain.block(cell);
        if (can_be_taken((*world.content)[state])) grid.set(Cell{} + (cell - box.min), {state});
    }
    UNMOOR_LET(id, take_out(world, std::move(grid), box, options));
    std::vector<CellBox> holes;
    for (const Cell cell : cells) {
        const auto touches = [&](Face face) { return world.terrain.block(cell + offset_of(face)) != StateId::air; };
        if (std::ranges::any_of(all_faces, touches)) holes.push_back(CellBox::at(cell));
    }
    UNMOOR_TRY(react_around(world, VolumeId::world, holes));
    return id;
}

bool can_undo(const World& world, const Group& group) {
    return group.home && world.record.tick - group.record.born <= undo_ticks;
}

Result<> undo_assembly(World& world, VolumeId id) {
    const Group* group = world.find_group(id);
    if (!group || !can_undo(world, *group)) {
        return fail("nothing has been assembled in the last {} seconds", undo_ticks / ticks_per_second);
    }
    return moor(world, id, group->home);
}

std::string describe_size(i64 blocks, double mass) {
    return text("{} block{}, {:.1f} t", blocks, blocks == 1 ? "" : "s", mass / 1000.0);
}

}  // namespace unmoor
