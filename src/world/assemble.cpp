#include "sim/groups/assemble.hpp"

#include "base/profile.hpp"
#include "sim/blocks/cell_boxes.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/blocks/reactions.hpp"
#include "sim/blocks/terrain_cursor.hpp"
#include "sim/fire/flames.hpp"
#include "sim/fluids/fluid_handover.hpp"
#include "sim/fluids/hull_survey.hpp"
#include "sim/groups/groups.hpp"
#include "sim/groups/moor.hpp"
#include "sim/groups/relocation.hpp"
#include "sim/groups/trim.hpp"
#include "sim/streaming.hpp"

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
            unshared(*terrain.slot(pos)).blocks.fill(raw(StateId::air));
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

Result<VolumeId> assemble(World& world, BuildCopy build, const AssembleOptions& options,
                          std::optional<SurveyedHull> surveyed) {
    Grid& grid = build.grid;
    const CellBox& box = build.box;
    UNMOOR_ZONE("assemble");
    const Int3 origin = box.min - Cell{};
    const std::vector<CellBox> bricks = GridPlacement({in_world(corner_of(box.min))}).brick_boxes(grid);
    UNMOOR_TRY(load_terrain_near(world, bricks, 1));
    for (const Cell cell : world.terrain.cells_with_data(box)) {
        // Sand that was about to fall is part of the group now.
        const bool falls = (*world.content)[world.terrain.block(cell)].type->has(Behaviour::falls);
        if (!falls) grid.set_data(cell - origin, *world.terrain.data(cell));
    }
    GroupDef def{.kind = options.kind,
                 .pose = {in_world(corner_of(box.min))},
                 .flags = options.flags,
                 .debris = options.debris,
                 .slippery = options.broken_off,
                 .is_tied = build.is_tied};
    UNMOOR_TRY(prepare_group(world, grid, def));
    const bool may_be_in_fluid = may_be_wet(world.terrain, box.grown(1));
    if (!surveyed) {
        surveyed = SurveyedHull{options.trim || may_be_in_fluid ? UNMOOR_IN_ZONE(survey_hull, grid) : Hull()};
        if (options.trim) surveyed->trim = UNMOOR_IN_ZONE(plan_trim, grid, surveyed->hull).trim;
    }
    if (options.trim) def.trim = surveyed->trim;
    UNMOOR_LET(id, UNMOOR_IN_ZONE(add_group, world, std::move(grid), def));

    Group& group = world.groups.at(id);
    group.home = def.pose;
    const Grid& taken = group.grid;
    relocate(world, {VolumeId::world, id, {WorldPos(-Vec3(origin))}},
             [&](Cell cell) { return taken.block(cell - origin) != StateId::air; });
    taken.for_each_block([&](Cell cell, StateId /*state*/) {
        world.terrain.set(cell + origin,
                          {StateId::air, may_be_in_fluid ? world.terrain.fluid(cell + origin) : Fluid()});
    });
    ChangedCells changed;
    for (const CellBox& brick : bricks) changed.add(brick);
    if (may_be_in_fluid) UNMOOR_IN_ZONE(take_fluid_aboard, world, group, std::move(surveyed->hull), changed);
    compact_emptied_sections(world.terrain, bricks);
    for (const CellBox& part : changed.boxes()) UNMOOR_IN_ZONE(terrain_cells_changed, world, part);
    const std::vector<CellBox> holes = holes_left(world.terrain, taken, origin);
    const CellBox vacated{taken.bounds().min + origin, taken.bounds().max + origin};
    pass_on_flames(world, {VolumeId::world, id, {WorldPos(-Vec3(origin))}}, vacated);
    for (const Cell cell : world.terrain.flames_in(vacated.grown(1))) starve({world, VolumeId::world, cell});
    UNMOOR_TRY(UNMOOR_IN_ZONE(react_around, world, VolumeId::world, holes));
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
