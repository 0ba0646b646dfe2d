#include "world/edit.hpp"

#include "world/access.hpp"
#include "world/behaviours.hpp"
#include "world/block_state_events.hpp"
#include "world/block_ticks.hpp"
#include "world/built_bits.hpp"
#include "world/cut_off.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/islands.hpp"
#include "world/joints.hpp"
#include "world/reactions.hpp"
#include "world/site.hpp"
#include "world/streaming.hpp"
#include "world/terrain_events.hpp"

namespace unmoor {
namespace {

/// Whether one block can take another's place without its volume noticing, as a crop that grows does.
bool has_same_body(const Content& content, StateId before, StateId after) {
    const BlockState& old_state = content[before];
    const BlockState& new_state = content[after];
    return before != StateId::air && (old_state.block == new_state.block || !old_state.collides()) &&
           old_state.geometry->collision == new_state.geometry->collision;
}

/// Tells the blocks in the lowest layer of a box that they have arrived. Those above rest on their like.
void announce_arrival(World& world, VolumeId id, CellBox box, StateId state, const Agent& by) {
    const Volume* volume = world.find_volume(id);
    if (!volume || !has_any(world, *volume->content()[state].type, &BlockBehaviour::arrival)) return;
    const int axis = axis_of(volume->up());
    box.min[axis] = box.max[axis] = is_positive(volume->up()) ? box.min[axis] : box.max[axis];
    for (const Cell cell : box) {
        Site site(world, id, cell, by);
        on_arrival(site);
    }
}

Result<> fill_group(World& world, Group& group, CellBox box, CellValue value) {
    Grid& grid = group.grid;
    if (value.fluid) return fail("a block aboard cannot be waterlogged: fluid there lies in compartments");
    if (value.state != StateId::air) {
        UNMOOR_TRY(check_group_size(grid.bounds().joined(box), 0));
        UNMOOR_TRY(check_group_size(box, box.count()));
        const i64 added = std::ranges::count(grid.copy(box, CellBlock::Layers::blocks).states, StateId::air);
        UNMOOR_TRY(check_group_size(box, grid.block_count() + added));
    }
    world.emit(CellsOverwritten{group, box});
    if (value.state == StateId::air) box = box.clipped(grid.bounds());
    if (box.empty()) return {};
    for (const BrickPos pos : containing<Bricks>(box)) {
        if (value.state == StateId::air && !grid.find_brick(pos)) continue;
        for (const Cell cell : box.clipped(cells_of(pos))) note_edit(group, cell, value.state);
    }
    grid.fill(box, value);
    cells_changed(world, group.record.id, box);
    return {};
}

Result<> fill_terrain(World& world, const CellBox& box, CellValue value, const Agent& by) {
    // Fluid that the box stirs must be able to tell all its neighbours.
    UNMOOR_TRY(load_terrain(world, box.grown(1)));
    for (const SectionPos pos : sections_touching(box)) {
        note_built(*world.content, *world.terrain.edit(pos), box.clipped(cells_of(pos)), value.state, !by.is_nature);
    }
    world.terrain.fill(box, value);
    cells_changed(world, VolumeId::world, box);
    return {};
}

/// Brings the summaries of columns, the light and physics up to date.
void update_terrain(World& world, const CellBox& box, bool reshaped) {
    for (const SectionPos pos : sections_touching(box)) world.columns.mark_edited(pos);
    std::vector<CellBox> relit{box};
    world.columns.update(world.terrain, box, relit);
    for (const CellBox& each : relit) world.light.cells_changed(each);
    if (reshaped) world.space.ground_changed(box);
}

}  // namespace

Result<> check_box_size(const CellBox& box) {
    const Int3 size = box.size();
    if (i64{size.x} * size.z > max_box_cells / size.y) {
        return fail("a box may hold at most {} million cells", max_box_cells / 1'000'000);
    }
    // A thin sheet touches many more sections than its cells would fill.
    if (containing<Sections>(box).count() > 32'768) return fail("a box may touch at most 32,768 sections");
    return {};
}

Result<> check_world_box(const CellBox& box) {
    if (box.empty()) return fail("the box is empty");
    if (!world_limits.contains(box)) {
        const Cell outside = world_limits.contains(box.min) ? box.max : box.min;
        return fail("{}, {}, {} is outside the world: x and z reach ±{}, and y runs from {} to {}", outside.x,
                    outside.y, outside.z, world_limits.max.x, world_limits.min.y, world_limits.max.y);
    }
    return check_box_size(box);
}

Result<const Volume*> readable(World& world, VolumeId id, const CellBox& box) {
    if (id != VolumeId::world) UNMOOR_TRY(load_group(world, id));
    const Volume* volume = world.find_volume(id);
    if (!volume) return fail("the group is gone");
    const CellBox part = box.clipped(volume->bounds());
    if (id == VolumeId::world && !part.empty()) {
        UNMOOR_TRY(check_box_size(part));
        UNMOOR_TRY(load_terrain(world, part));
    }
    return volume;
}

Result<> apply_edits(World& world, VolumeId id, const CellEdits& edits, const Cause& cause, bool drops) {
    for (const CellEdit& edit : edits) UNMOOR_TRY(check_access(world, cause.by, id, edit.cell, cause.access));
    UNMOOR_TRY(write_edits(world, id, edits, cause.by));
    return follow_edits(world, id, edits, cause, drops);
}

Result<> fill_cells(World& world, VolumeId id, const CellBox& box, CellValue value, const Cause& cause) {
    if (id == VolumeId::world) UNMOOR_TRY(check_world_box(box));
    UNMOOR_LET(volume, readable(world, id, box));
    UNMOOR_TRY(check_access(world, cause.by, id, box, cause.access));
    const CellBox inside = value.state == StateId::air ? box.clipped(volume->bounds()) : box;
    Group* group = world.find_group(id);
    UNMOOR_TRY(group ? fill_group(world, *group, box, value) : fill_terrain(world, box, value, cause.by));
    if (inside.empty()) return {};
    UNMOOR_TRY(react_around(world, id, {&inside, 1}, cause.by));
    announce_arrival(world, id, inside, value.state, cause.by);
    settle_edits(world, id, cause, true);
    return {};
}

Result<> write_edits(World& world, VolumeId id, const CellEdits& edits, const Agent& by) {
    // All that could fail is tried first, so that half a door is never left.
    if (edits.empty()) return {};
    CellBox all;
    for (const CellEdit& edit : edits) all = all.joined(CellBox::at(edit.cell));
    UNMOOR_LET(volume, readable(world, id, all.grown(behaviour_reach)));
    Group* group = world.find_group(id);
    const auto is_new = [&](const CellEdit& edit) { return volume->block(edit.cell) == StateId::air; };
    UNMOOR_TRY(group ? check_group_size(group->grid.bounds().joined(all),
                                        group->grid.block_count() + std::ranges::count_if(edits, is_new))
                     : check_world_box(all));

    if (!group) world.emit(TerrainOverwritten{edits});
    Volume& cells = group ? static_cast<Volume&>(group->grid) : world.terrain;
    bool reshaped = false;
    for (const CellEdit& edit : edits) {
        reshaped |= !has_same_body(*world.content, cells.block(edit.cell), edit.value.state) ||
                    (!group && cells.fluid(edit.cell) != edit.value.fluid);
        if (group) {
            note_edit(*group, edit.cell, edit.value.state);
            world.emit(CellsOverwritten{*group, CellBox::at(edit.cell)});
        } else {
            note_built(*world.content, *world.terrain.edit(containing<Sections>(edit.cell)),
                       index_in<Sections>(edit.cell), edit.value.state, !by.is_nature);
        }
        cells.set(edit.cell, edit.value);
    }
    if (!group) {
        cells_changed(world, id, all, reshaped);
        return {};
    }
    std::vector<Cell> changed;
    std::ranges::transform(edits, std::back_inserter(changed), &CellEdit::cell);
    cells_changed(world, id, changed, reshaped);
    return {};
}

Result<> follow_edits(World& world, VolumeId id, const CellEdits& edits, const Cause& cause, bool drops) {
    std::vector<CellBox> changed;
    std::vector<Cell> holes;
    for (const CellEdit& edit : edits) {
        changed.push_back(CellBox::at(edit.cell));
        if (edit.value.state == StateId::air) holes.push_back(edit.cell);
    }
    // The world lets go before its blocks react, or the leaves around a cut trunk would be told to decay. A group lets
    // go afterwards, so that a torch falls from its wall before the pieces are made.
    if (id == VolumeId::world) cut_off_from_world(world, holes, cause);
    UNMOOR_TRY(react_around(world, id, changed, cause.by, drops));
    for (const CellEdit& edit : edits) announce_arrival(world, id, CellBox::at(edit.cell), edit.value.state, cause.by);
    world.emit(BlocksRemoved{id, holes});
    settle_edits(world, id, cause, drops);
    return {};
}

void cells_changed(World& world, VolumeId id, std::span<const CellBox> boxes, bool reshaped) {
    if (Group* group = world.find_group(id)) {
        if (group->grid.block_count() == 0) return remove_group(world, id);
        update_body(world, *group, boxes, reshaped);
    }
    for (const CellBox& box : boxes) {
        if (id == VolumeId::world) update_terrain(world, box, reshaped);
        look_for_restless_blocks(world, id, box);
        review_joints(world, id, box);
        world.emit(CellsChanged{id, box});
    }
}

void cells_changed(World& world, VolumeId id, std::span<const Cell> cells, bool reshaped) {
    std::vector<BrickPatch> patches = patches_of(cells);
    std::ranges::sort(patches, {}, &BrickPatch::pos);
    std::vector<CellBox> boxes;
    boxes.reserve(patches.size());
    CellBox all;
    for (const BrickPatch& patch : patches) all = all.joined(boxes.emplace_back(box_of(patch)));
    if (containing<Bricks>(all).count() <= 2 * std::ssize(boxes)) return cells_changed(world, id, all, reshaped);
    if (const Group* group = world.find_group(id)) {
        // Those that keep some of the body come first, so that it is never without a shape.
        std::ranges::stable_partition(boxes, [&](const CellBox& box) {
            const Brick* brick = group->grid.find_brick(containing<Bricks>(box.min));
            return brick && brick->solid().count() > 0;
        });
    }
    cells_changed(world, id, boxes, reshaped);
}

Result<Light> light_at(World& world, VolumeId id, Cell cell) {
    UNMOOR_LET(volume, readable(world, id, CellBox::at(cell).grown(Light::max_level)));
    if (id == VolumeId::world) {
        world.emit(ExactLightRequest{});
        world.light.settle();
        return volume->light(cell);
    }
    const Light own = volume->light(cell);
    UNMOOR_LET(outside, light_at(world, VolumeId::world, cell_of(volume->pose().to_world(center_of(cell)))));
    return own.with_sky(std::min(own.sky(), outside.sky()));
}

void terrain_optics_changed(World& world, SectionPos pos, std::span<const u16> cells) {
    world.columns.mark_edited(pos);
    if (cells.empty()) return;
    std::vector<CellBox> shifted;
    world.columns.update(world.terrain, pos, cells, shifted);
    world.light.cells_changed(pos, cells);
    for (const CellBox& box : shifted) world.light.cells_changed(box);
}

}  // namespace unmoor
