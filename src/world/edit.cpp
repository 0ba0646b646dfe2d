#include "sim/blocks/edit.hpp"

#include "sim/behaviours/table.hpp"
#include "sim/blocks/reactions.hpp"
#include "sim/blocks/ticks.hpp"
#include "sim/fire/flames.hpp"
#include "sim/fire/heat.hpp"
#include "sim/fluids/flow.hpp"
#include "sim/groups/groups.hpp"
#include "sim/groups/removal.hpp"
#include "sim/joints/joints.hpp"
#include "sim/structure/cut_off.hpp"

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
void greet(World& world, VolumeId id, CellBox box, StateId state) {
    const Volume* volume = world.find_volume(id);
    if (!volume || !cares_for_arrival(*volume->content()[state].type)) return;
    const int axis = axis_of(volume->up());
    box.min[axis] = box.max[axis] = is_positive(volume->up()) ? box.min[axis] : box.max[axis];
    for (const Cell cell : box) {
        Site site(world, id, cell);
        on_arrival(site);
    }
}

void note_edited(World& world, SectionPos pos) {
    world.columns.mark_edited(pos);
    world.unsaved.sections.insert(pos);
    world.unsaved.columns.insert(column_of(pos));
}

Result<> fill_group(World& world, Group& group, CellBox box, CellValue value) {
    Grid& grid = group.grid;
    if (value.fluid) return fail("a block aboard cannot be waterlogged: fluid there lies in compartments");
    if (value.state == StateId::air) {
        smother_flames(world, group, box);
        box = box.clipped(grid.bounds());
        if (box.empty()) return {};
    } else {
        UNMOOR_TRY(check_group_size(grid.bounds().joined(box), 0));
        UNMOOR_TRY(check_group_size(box, box.count()));
        const i64 added = std::ranges::count(grid.copy(box, CellBlock::Layers::blocks).states, StateId::air);
        UNMOOR_TRY(check_group_size(box, grid.block_count() + added));
        smother_flames(world, group, box);
    }
    for (const BrickPos pos : containing<Bricks>(box)) {
        if (value.state == StateId::air && !grid.find_brick(pos)) continue;
        for (const Cell cell : box.clipped(cells_of(pos))) note_edit(group, cell, value.state);
    }
    grid.fill(box, value);
    group_cells_changed(world, group, box);
    return {};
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
    const Volume* volume = world.find_volume(id);
    if (!volume) return fail("the group is gone");
    const CellBox part = box.clipped(volume->bounds());
    if (id == VolumeId::world && !part.empty()) {
        UNMOOR_TRY(check_box_size(part));
        UNMOOR_TRY(load_terrain(world, part));
    }
    return volume;
}

Result<> fill_cells(World& world, VolumeId id, const CellBox& box, CellValue value) {
    if (id == VolumeId::world) UNMOOR_TRY(check_world_box(box));
    UNMOOR_LET(volume, readable(world, id, box));
    const CellBox inside = value.state == StateId::air ? box.clipped(volume->bounds()) : box;
    if (Group* group = world.find_group(id)) {
        UNMOOR_TRY(fill_group(world, *group, box, value));
    } else {
        // Fluid that the box stirs must be able to tell all its neighbours.
        UNMOOR_TRY(load_terrain(world, box.grown(1)));
        world.terrain.fill(box, value);
        terrain_cells_changed(world, box);
    }
    if (inside.empty()) return {};
    UNMOOR_TRY(react_around(world, id, {&inside, 1}));
    greet(world, id, inside, value.state);
    settle_edits(world, id, RemovalCause::edit, true);
    return {};
}

Result<> write_edits(World& world, VolumeId id, const CellEdits& edits) {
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

    Volume& cells = group ? static_cast<Volume&>(group->grid) : world.terrain;
    bool reshaped = false;
    for (const CellEdit& edit : edits) {
        reshaped |= !has_same_body(*world.content, cells.block(edit.cell), edit.value.state) ||
                    (!group && cells.fluid(edit.cell) != edit.value.fluid);
        if (group) {
            note_edit(*group, edit.cell, edit.value.state);
            smother_flames(world, *group, CellBox::at(edit.cell));
        }
        cells.set(edit.cell, edit.value);
    }
    if (group) {
        std::vector<Cell> changed;
        std::ranges::transform(edits, std::back_inserter(changed), &CellEdit::cell);
        group_cells_changed(world, *group, changed, reshaped);
        return {};
    }
    terrain_cells_changed(world, all, reshaped);
    return {};
}

Result<> apply_edits(World& world, VolumeId id, const CellEdits& edits, const EditOptions& options) {
    UNMOOR_TRY(write_edits(world, id, edits));
    return follow_edits(world, id, edits, options);
}

Result<> follow_edits(World& world, VolumeId id, const CellEdits& edits, const EditOptions& options) {
    std::vector<CellBox> changed;
    std::vector<Cell> holes;
    for (const CellEdit& edit : edits) {
        changed.push_back(CellBox::at(edit.cell));
        if (edit.value.state == StateId::air) holes.push_back(edit.cell);
    }
    // Before the leaves around a cut trunk are told that they are to decay.
    if (id == VolumeId::world && options.cause != RemovalCause::edit) drop_what_is_cut_off(world, holes, options.cause);
    UNMOOR_TRY(react_around(world, id, changed, options.drops));
    for (const CellEdit& edit : edits) greet(world, id, CellBox::at(edit.cell), edit.value.state);
    starve_flames_around(world, id, holes);
    settle_edits(world, id, options.cause, options.drops);
    return {};
}

Result<Light> light_at(World& world, VolumeId id, Cell cell) {
    UNMOOR_LET(volume, readable(world, id, CellBox::at(cell).grown(Light::max_level)));
    if (id == VolumeId::world) {
        world.light.settle();
        return volume->light(cell);
    }
    const Light own = volume->light(cell);
    UNMOOR_LET(outside, light_at(world, VolumeId::world, cell_of(volume->pose().to_world(center_of(cell)))));
    return own.with_sky(std::min(own.sky(), outside.sky()));
}

void terrain_optics_changed(World& world, SectionPos pos, std::span<const u16> cells) {
    note_edited(world, pos);
    if (cells.empty()) return;
    std::vector<CellBox> shifted;
    world.columns.update(world.terrain, pos, cells, shifted);
    world.light.cells_changed(pos, cells);
    for (const CellBox& box : shifted) world.light.cells_changed(box);
}

void terrain_cells_changed(World& world, const CellBox& box, bool reshaped) {
    for (const SectionPos pos : sections_touching(box)) note_edited(world, pos);
    std::vector<CellBox> relit{box};
    world.columns.update(world.terrain, box, relit);
    for (const CellBox& each : relit) world.light.cells_changed(each);
    if (reshaped) world.space.ground_changed(box);
    survey_later(world, VolumeId::world, box);
    stir_fluids(world, box);
    stir_heat(world, box);
    review_joints(world, VolumeId::world, box);
    world.events.emplace_back(CellsChanged{VolumeId::world, box});
}

}  // namespace unmoor
