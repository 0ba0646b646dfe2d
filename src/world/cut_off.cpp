#include "world/cut_off.hpp"

#include "base/log.hpp"
#include "voxel/tying.hpp"
#include "world/assemble.hpp"
#include "world/ballast.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/events.hpp"
#include "world/group_hooks.hpp"
#include "world/groups.hpp"
#include "world/relocation.hpp"
#include "world/site.hpp"

namespace unmoor {

namespace {

Removal removal_since(const World& world, u64 last_group_id, i64 removed) {
    Removal removal{removed};
    for (auto each = world.groups.upper_bound(VolumeId{last_group_id}); each != world.groups.end(); ++each) {
        removal.pieces.push_back(each->first);
    }
    return removal;
}

/// What its kind makes of a part of a group. Returns whether the part leaves its drops if it breaks.
bool apply_kind(const Group& parent, PartCutOff& part, bool drops) {
    const GroupKind& kind = *parent.kind;
    if (!part.has_body && kind.part_without_solids) {
        part.fate = kind.part_without_solids == Remains::stay ? PartCutOff::Fate::stays : PartCutOff::Fate::breaks;
        return drops && kind.part_without_solids == Remains::drop;
    }
    if (!kind.new_piece) part.fate = PartCutOff::Fate::stays;
    const std::string piece = kind.new_piece.value_or("");
    const Reason reason = part.cause.reason;
    part.def = {.kind = piece.empty() ? kind.name : piece,
                .pose = parent.record.pose,
                .flags = parent.record.flags,
                .parent = parent.record.id,
                .slippery = reason == Reason::blast || reason == Reason::collapse || reason == Reason::impact,
                .stray = reason != Reason::edit || parent.record.stray,
                .ownership = parent.record.ownership};
    return true;
}

/// Makes the group. The parent keeps the blocks until `take_out`.
Result<VolumeId> split_off(World& world, Group& parent, Grid grid, GroupDef def, const Cause& cause) {
    Trim rest = parent.record.trim;
    def.trim = share_ballast(grid, rest);
    UNMOOR_LET(id, add_group(world, std::move(grid), def));
    Group& piece = world.groups.at(id);
    piece.earlier = parent.earlier;
    piece.moved_at = parent.moved_at;
    piece.holder = parent.holder;
    piece.held_at = parent.held_at;
    set_velocity(world, piece, {parent.velocity_at(piece.center()), parent.record.velocity.spin});
    parent.record.trim = rest;
    relocate(world, {parent.record.id, id}, [&](Cell cell) { return piece.grid.block(cell) != StateId::air; });
    tell_kind(world, parent, {.what = GroupEvent::What::piece_spawned, .other = id, .cause = cause.reason});
    return id;
}

Result<VolumeId> lift_off(World& world, const PartCutOff& part) {
    UNMOOR_LET(build, copy_build(world, part.cells));
    return assemble_as(world, std::move(build), part.def, {.cause = {part.cause.by}});
}

/// Removes the cells of a part that has left a group, which may be gone afterwards.
void take_out(World& world, Group& parent, std::span<const Cell> cells) {
    const VolumeId id = parent.record.id;
    for (const BrickPatch& patch : patches_of(cells)) {
        parent.grid.clear(patch);
        if (!parent.grid.find_brick(patch.pos)->ties) continue;
        patch.cells.for_each([&](int spot) { parent.grid.untie(cell_at(patch.pos, spot)); });
    }
    cells_changed(world, id, cells);
    world.emit(BlocksRemoved{id, cells});
}

void split(World& world, VolumeId id, std::vector<Part> parts, const Cause& cause, bool drops) {
    bool some_stay = false;
    for (Part& part : parts) {
        if (!world.find_group(id)) return;
        some_stay |= !set_loose(world, id, std::move(part.cells), cause, {}, drops);
    }
    Group* parent = world.find_group(id);
    if (!parent) return;
    if (some_stay) tie_parts(parent->grid);
    parent->grid.tighten();
}

}  // namespace

bool set_loose(World& world, VolumeId id, std::vector<Cell> cells, const Cause& cause, std::span<const Cell> holes,
               bool drops) {
    using enum PartCutOff::Fate;
    Group* parent = world.find_group(id);
    GroupDef def{.slippery = true, .stray = true, .ownership = {cause.by.player}};
    PartCutOff part{id, std::move(cells), holes, cause, def};
    std::optional<Grid> grid;
    bool leaves_drops = true;
    if (parent) {
        part.has_body = grid.emplace(parent->grid.subset(part.cells)).has_body();
        leaves_drops = apply_kind(*parent, part, drops);
    }
    if (part.fate == comes_loose) world.registry.dispatch(world, part);
    if (part.fate == stays) return false;

    if (part.fate == breaks && !parent) {
        shatter(world, id, part.cells, {cause.by});
    } else if (part.fate == breaks) {
        for (const Cell cell : part.cells) {
            Site site(world, id, cell, cause.by);
            drop_block(site, {.drops = leaves_drops});
        }
    } else {
        const Result<VolumeId> made =
            parent && grid ? split_off(world, *parent, *std::move(grid), def, cause) : lift_off(world, part);
        if (!made) {
            log::debug("a part of volume {} stays where it is: {}", raw(id), made.error().message);
            return false;
        }
        if (!part.has_body) world.bodiless[*made] = {cause.by, drops};
        world.emit(PartSetLoose{world.groups.at(*made), parent, cause});
    }
    if (parent) take_out(world, *parent, part.cells);
    return true;
}

void cut_off_from_world(World& world, std::span<const Cell> holes, const Cause& cause) {
    if (holes.empty() || cause.reason == Reason::edit || world.record.rules[rule::falling_builds] == 0) return;
    const auto limit = static_cast<size_t>(world.record.rules[rule::max_falling_build]);
    for (Part& part : loosened(world.terrain, holes, limit)) {
        set_loose(world, VolumeId::world, std::move(part.cells), cause, holes);
    }
    world.emit(WorldCut{holes, cause});
}

Removal remove_cells(World& world, VolumeId id, std::span<const CellId> cells, const Cause& cause, bool drops) {
    const Grid& grid = world.groups.at(id).grid;
    CellEdits edits;
    for (const CellId cell : std::set(cells.begin(), cells.end())) {
        if (!grid.is_live(cell)) continue;
        Site site(world, id, grid.cell_of(cell), cause.by);
        if (!site.allows(cause.access)) continue;
        drop_block(site, {.drops = drops});
        edits.push_back({site.cell, {}});
    }
    const u64 last_group_id = world.record.last_group_id;
    // A group needs nothing loaded, and has room for air.
    const bool applied = write_edits(world, id, edits, cause.by) && follow_edits(world, id, edits, cause);
    UNMOOR_ASSERT(applied);
    return removal_since(world, last_group_id, std::ssize(edits));
}

Removal crack_bonds(World& world, VolumeId id, std::span<const Crack> cracks, const Cause& cause) {
    const u64 last_group_id = world.record.last_group_id;
    tell_kind(
        world, world.groups.at(id),
        {.what = GroupEvent::What::bonds_broken, .cause = cause.reason, .cracks = {cracks.begin(), cracks.end()}});
    settle_edits(world, id, cause, true, cracks);
    return removal_since(world, last_group_id, 0);
}

void note_edit(Group& group, Cell cell, StateId next) {
    const StateId before = group.grid.block(cell);
    if (before == next) return;
    const bool was_solid = before != StateId::air && group.grid.kind(cell) == CellKind::solid;
    const bool is_solid = next != StateId::air && group.grid.kind_for(cell, next) == CellKind::solid;
    if (next == StateId::air || (was_solid && !is_solid)) group.removed.push_back(cell);
    if (before == StateId::air || (is_solid && !was_solid)) group.added.push_back(cell);
    if (is_solid != was_solid) rebalance(group.record.trim, cell, is_solid);
}

void settle_edits(World& world, VolumeId id, const Cause& cause, bool drops, std::span<const Crack> cracks) {
    Group* group = world.find_group(id);
    if (!group) return;
    // What someone builds on is no debris, and no stray.
    if (!group->added.empty()) keep_group(world, *group);
    const std::vector<Cell> added = std::exchange(group->added, {});
    // Where there was no solid block, there was nothing to tie the others to.
    const bool is_revived = !added.empty() && group->removed.empty() && world.bodiless.contains(id);
    is_revived ? tie_parts(group->grid) : tie_added(group->grid, added);
    const std::vector<Cell> removed = std::exchange(group->removed, {});

    if (!removed.empty()) {
        tell_kind(world, *group, {.what = GroupEvent::What::cells_removed, .cause = cause.reason, .cells = removed});
    }
    std::vector<Part> parts =
        removed.empty() && cracks.empty() ? std::vector<Part>() : loosened(group->grid, removed, cracks);
    if (group->grid.solid_count() == 0 && !parts.empty()) {
        // Nothing holds any of them, and the largest stays.
        parts.erase(std::ranges::max_element(parts, {}, [](const Part& part) { return part.cells.size(); }));
    }
    for (const Cell cell : removed) {
        if (group->grid.block(cell) == StateId::air) group->grid.untie(cell);
    }
    const i64 blocks = group->grid.block_count();
    if (!parts.empty()) split(world, id, std::move(parts), cause, drops);
    Group* left = world.find_group(id);
    if (!left) return;
    if (!left->grid.has_body()) world.bodiless[id].by = cause.by;
    world.emit(GroupEdited{*left, !removed.empty() || !cracks.empty(), blocks});
}

void break_bodiless_groups(World& world, u64 last_group_id) {
    auto& all = world.bodiless;
    while (!all.empty() && raw(all.begin()->first) <= last_group_id) {
        const auto [id, breakup] = *all.begin();
        all.erase(id);
        const Group* group = world.find_group(id);
        if (!group || group->grid.has_body()) continue;
        drop_all_blocks(world, *group, breakup.by, breakup.drops && group->kind->no_solids_left == Remains::drop);
        remove_group(world, id);
    }
}

}  // namespace unmoor
