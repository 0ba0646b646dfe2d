#include "sim/blocks/edit.hpp"

#include "sim/blocks/close_fluid.hpp"
#include "sim/groups/groups.hpp"

namespace unmoor {
namespace {

/// Blocks react to an edit, and read their own neighbours, no further than this from it.
constexpr int reaction_reach = 4;

Result<> fill_group(World& world, Group& group, CellBox box, CellValue value) {
    Grid& grid = group.grid;
    if (value.fluid) return fail("a group cannot hold fluid");
    if (value.state == StateId::air) {
        box = box.clipped(grid.bounds());
        if (box.empty()) return {};
    } else {
        UNMOOR_TRY(check_group_size(grid.bounds().joined(box), 0));
        UNMOOR_TRY(check_group_size(box, box.count()));
        const i64 added = std::ranges::count(grid.copy(box, CellBlock::Layers::blocks).states, StateId::air);
        UNMOOR_TRY(check_group_size(box, grid.block_count() + added));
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
    UNMOOR_TRY(readable(world, id, box));
    if (Group* group = world.find_group(id)) return fill_group(world, *group, box, value);
    world.terrain.fill(box, value);
    terrain_cells_changed(world, box);
    return {};
}

Result<> apply_edits(World& world, VolumeId id, const CellEdits& edits) {
    // All that could fail is tried first, so that half a door is never left.
    CellBox all;
    for (const CellEdit& edit : edits) all = all.joined(CellBox::at(edit.cell));
    UNMOOR_LET(volume, readable(world, id, all.grown(reaction_reach)));
    const Group* group = world.find_group(id);
    const auto is_new = [&](const CellEdit& edit) { return volume->block(edit.cell) == StateId::air; };
    UNMOOR_TRY(group ? check_group_size(group->grid.bounds().joined(all),
                                        group->grid.block_count() + std::ranges::count_if(edits, is_new))
                     : check_world_box(all));

    std::vector<Cell> changed;
    const auto apply = [&](const CellEdit& edit) -> Result<> {
        if (!world.find_volume(id)) return {};
        changed.push_back(edit.cell);
        UNMOOR_TRY(fill_cells(world, id, CellBox::at(edit.cell), edit.value));
        if (id != VolumeId::world || edit.value != CellValue()) return {};
        close_fluid(world.terrain, CellBox::at(edit.cell));
        if (world.terrain.fluid(edit.cell)) terrain_cells_changed(world, CellBox::at(edit.cell));
        return {};
    };
    for (const CellEdit& edit : edits) UNMOOR_TRY(apply(edit));
    size_t next = 0;
    while (next < changed.size()) {
        const Cell from = changed[next++];
        for (const Face face : all_faces) {
            // A group is gone with its last solid block.
            if (!world.find_volume(id)) return {};
            const Cell cell = from + offset_of(face);
            if (!all.grown(reaction_reach - 1).contains(cell)) continue;
            const CellValue there = volume->value(cell);
            if (const StateId state = on_neighbour_change(*volume, cell); state != there.state) {
                UNMOOR_TRY(apply({cell, {state, there.fluid}}));
            }
        }
    }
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

void terrain_cells_changed(World& world, const CellBox& box) {
    for (const SectionPos pos : sections_touching(box)) {
        world.columns.mark_edited(pos);
        world.unsaved.sections.insert(pos);
        world.unsaved.columns.insert(column_of(pos));
    }
    std::vector<CellBox> relit{box};
    world.columns.update(world.terrain, box, relit);
    for (const CellBox& each : relit) world.light.cells_changed(each);
    world.space.ground_changed(box);
    world.events.emplace_back(CellsChanged{VolumeId::world, box});
}

}  // namespace unmoor
