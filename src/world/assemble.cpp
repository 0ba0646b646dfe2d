#include "world/assemble.hpp"

#include "base/profile.hpp"
#include "world/access.hpp"
#include "world/before.hpp"
#include "world/cell_boxes.hpp"
#include "world/edit.hpp"
#include "world/events.hpp"
#include "world/grid_placement.hpp"
#include "world/moor.hpp"
#include "world/reactions.hpp"
#include "world/relocation.hpp"
#include "world/streaming.hpp"
#include "world/terrain_cursor.hpp"

namespace unmoor {

namespace {

Result<> check_extent(const CellBox& box) {
    UNMOOR_TRY(check_world_box(box));
    return check_group_size({Cell{}, Cell{} + (box.max - box.min)}, 0);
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
                grid.put(Cell{} + (cell - box.min), state, grid.traits_of(state).kind);
            }
        }
        if (grid.block_count() > Grid::max_blocks) return check_group_size(grid.bounds(), grid.block_count()).error();
    }
    return grid;
}

/// A section that is known to be all air is passed over by light, physics and the search for the sky.
void compact_emptied_sections(WorldVolume& terrain, std::span<const CellBox> emptied) {
    std::set<SectionPos> sections;
    for (const CellBox& box : emptied) {
        for (const SectionPos pos : sections_touching(box)) sections.insert(pos);
    }
    for (const SectionPos pos : sections) {
        if (terrain.find(pos)->blocks.holds_only(raw(StateId::air))) {
            Section& section = *terrain.edit(pos);
            section.blocks.fill(raw(StateId::air));
            section.built = {};
        }
    }
}

/// The cells of the world that a grid's blocks have left, and that some block still touches.
std::vector<CellBox> holes_left(WorldVolume& terrain, const Grid& grid, Int3 origin) {
    std::vector<CellBox> holes;
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        const CellBox box = box_of({brick.pos, brick.live}).grown(1);
        const CellBlock near = terrain.copy({box.min + origin, box.max + origin}, CellBlock::Layers::blocks);
        if (std::ranges::count(near.states, StateId::air) == std::ssize(near.states)) continue;
        const Int3 strides = near.strides();
        BrickPatch touched{brick.pos};
        brick.live.for_each([&](int spot) {
            const StateId* const here = &near.states[near.index(cell_at(brick.pos, spot) + origin)];
            for (const int stride : {strides.x, strides.y, strides.z}) {
                if (here[stride] != StateId::air || here[-stride] != StateId::air) touched.cells.set(spot, true);
            }
        });
        add_boxes_of(touched, holes);
    }
    for (CellBox& hole : holes) hole = {hole.min + origin, hole.max + origin};
    return holes;
}

}  // namespace

Result<VolumeId> assemble_as(World& world, BuildCopy build, GroupDef def, const AssembleOptions& options) {
    UNMOOR_ZONE("assemble");
    const CellBox box = build.box;
    const Agent& by = options.cause.by;
    // The whole box counts, since the fluid inside a hull comes along and the sea closes behind it.
    UNMOOR_TRY(check_access(world, by, VolumeId::world, box, options.cause.access));
    const Int3 origin = box.min - Cell{};
    const std::vector<CellBox> bricks = GridPlacement({in_world(corner_of(box.min))}).brick_boxes(build.grid);
    UNMOOR_TRY(load_terrain_near(world, bricks, 1));
    for (const Cell cell : world.terrain.cells_with_data(box)) {
        build.grid.set_data(cell - origin, *world.terrain.data(cell));
    }
    def.pose = {in_world(corner_of(box.min))};
    def.is_tied = build.is_tied;
    UNMOOR_TRY(prepare_group(world, build.grid, def));
    world.emit(AssemblyPlanned{build, def, options});
    UNMOOR_LET(id, UNMOOR_IN_ZONE(add_group, world, std::move(build.grid), def));

    Group& group = world.groups.at(id);
    const Grid& taken = group.grid;
    const Relocation move{VolumeId::world, id, {WorldPos(-Vec3(origin))}};
    relocate(world, move, [&](Cell cell) { return taken.block(cell - origin) != StateId::air; });
    taken.for_each_block([&](Cell cell, StateId /*state*/) { world.terrain.set_block(cell + origin, StateId::air); });
    ChangedCells changed;
    for (const CellBox& brick : bricks) changed.add(brick);
    world.emit(AssemblyLifted{group, build, changed});
    compact_emptied_sections(world.terrain, bricks);
    UNMOOR_IN_ZONE(cells_changed, world, VolumeId::world, changed.boxes());
    const std::vector<CellBox> holes = holes_left(world.terrain, taken, origin);
    world.emit(AssemblyDone{group, move, by});
    UNMOOR_TRY(UNMOOR_IN_ZONE(react_around, world, VolumeId::world, holes, by));
    return id;
}

Result<VolumeId> assemble(World& world, BuildCopy build, const AssembleOptions& options) {
    const Agent& by = options.cause.by;
    GroupDef def{.kind = options.kind, .flags = options.flags, .ownership = {by.player}};
    if (!by.is_nobody()) {
        UNMOOR_TRY(check_access(world, by, VolumeId::world, build.box, options.cause.access));
        const BeforeAssemble asked = world.emit(BeforeAssemble{by, build.box, build.grid.block_count(), def.kind});
        UNMOOR_TRY(asked.answer);
        if (asked.kind != def.kind) {
            // What was worked out beforehand holds only for the rules of the first kind.
            def.kind = asked.kind;
            build.is_tied = false;
            build.notes = {};
        }
    }
    UNMOOR_LET(id, assemble_as(world, std::move(build), def, options));
    Group& group = world.groups.at(id);
    group.home = group.record.pose;
    // The way back is not saved, so it must outlast the time for undoing.
    group.wanted_until = world.record.tick + undo_ticks;
    return id;
}

Result<VolumeId> assemble(World& world, const CellBox& box, const AssembleOptions& options) {
    UNMOOR_TRY(check_extent(box));
    UNMOOR_TRY(load_terrain(world, box.grown(1)));
    UNMOOR_LET(grid, copy_blocks(world.terrain, box));
    return assemble(world, BuildCopy{std::move(grid), box}, options);
}

Result<VolumeId> assemble(World& world, std::span<const Cell> cells, const AssembleOptions& options) {
    UNMOOR_LET(build, copy_build(world, cells));
    return assemble(world, std::move(build), options);
}

Result<BuildCopy> copy_build(World& world, std::span<const Cell> cells) {
    CellBox box;
    for (const Cell cell : cells) box = box.joined(CellBox::at(cell));
    UNMOOR_TRY(check_extent(box));
    Grid grid(*world.content);
    TerrainCursor terrain(world.terrain);
    for (const Cell cell : cells) {
        const StateId state = terrain.block(cell);
        if (can_be_taken((*world.content)[state])) {
            grid.put(Cell{} + (cell - box.min), state, grid.traits_of(state).kind);
        }
    }
    return BuildCopy{std::move(grid), box};
}

bool can_undo(const World& world, const Group& group) {
    return group.home && world.record.tick - group.record.born <= undo_ticks;
}

Result<> undo_assembly(World& world, VolumeId id, const Agent& by) {
    const Group* group = world.find_group(id);
    if (!group || !can_undo(world, *group)) {
        return fail("nothing has been assembled in the last {} seconds", undo_ticks / ticks_per_second);
    }
    return moor(world, id, by, group->home);
}

std::string describe_size(i64 blocks, double mass) {
    return text("{} block{}, {:.1f} t", blocks, blocks == 1 ? "" : "s", mass / 1000.0);
}

}  // namespace unmoor
