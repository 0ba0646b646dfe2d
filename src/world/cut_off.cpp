#include "sim/groups/removal.hpp"

#include "base/log.hpp"
#include "sim/blocks/drops.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/claims.hpp"
#include "sim/claims/claiming.hpp"
#include "sim/fire/flames.hpp"
#include "sim/fluids/holds.hpp"
#include "sim/groups/ballast.hpp"
#include "sim/groups/debris.hpp"
#include "sim/groups/groups.hpp"
#include "sim/groups/hooks.hpp"
#include "sim/groups/relocation.hpp"
#include "sim/structure/load.hpp"
#include "voxel/tying.hpp"

namespace unmoor {

namespace {

void save_bricks_of(World& world, const Group& group, std::span<const Cell> cells) {
    for (const Cell cell : cells) {
        world.unsaved.groups[group.record.id].insert(raw(group.grid.id_at(cell).value_or(CellId())) /
                                                     Bricks::cell_count);
    }
}

void break_up(World& world, const Group& group, const Part& part, bool drops) {
    for (const Cell cell : part.cells) {
        Site site(world, group.record.id, cell);
        drop_block(site, {.drops = drops});
    }
}

/// Gives a part a life of its own, or breaks it. False if its blocks are to stay. The caller removes them.
bool detach(World& world, Group& parent, const Part& part, RemovalCause cause, bool drops) {
    const GroupKind& kind = *parent.kind;
    Grid grid = parent.grid.subset(part.cells);
    if (!grid.has_body() && kind.part_without_solids) {
        if (kind.part_without_solids == Remains::stay) return false;
        break_up(world, parent, part, drops && kind.part_without_solids == Remains::drop);
        return true;
    }
    if (!kind.new_piece) return false;
    const bool violent =
        cause == RemovalCause::blast || cause == RemovalCause::collapse || cause == RemovalCause::impact;
    // One without a body lasts only a tick, and needs no bounds.
    const bool is_small = grid.has_body() && grid.block_count() <= world.record.rules[Rule::debris_blocks];
    const bool debris = violent && is_small;
    // What fire lets fall is no debris, and is kept within the same bounds.
    const bool is_surplus = cause == RemovalCause::fire && is_small &&
                            std::ssize(world.moved) >= world.record.rules[Rule::max_awake_debris];
    if (is_surplus || (debris && !has_room_for_debris(world))) {
        break_up(world, parent, part, true);
        return true;
    }

    // Mining would otherwise be a way to make any number of groups.
    const Ownership& ownership = parent.record.ownership;
    if (cause == RemovalCause::mining && grid.has_body() && ownership.counts && is_at_limit(world, ownership.owner)) {
        return false;
    }

    Trim rest = parent.record.trim;
    GroupDef def{kind.new_piece->empty() ? kind.name : *kind.new_piece, parent.record.pose};
    def.trim = share_ballast(grid, rest);
    def.flags = parent.record.flags;
    def.parent = parent.record.id;
    def.debris = debris;
    def.slippery = violent;
    def.proof = parent.record.proof;
    const Result<VolumeId> id = add_group(world, std::move(grid), def);
    if (!id) {
        log::warning("a piece of group {} stays on it: {}", raw(parent.record.id), id.error().message);
        return false;
    }
    Group& piece = world.groups.at(*id);
    if (!piece.grid.has_body()) world.bodiless[*id] = {world.acting_for, drops};
    piece.record.ownership.counts = ownership.counts && !debris;
    piece.record.stray = !debris && (cause != RemovalCause::edit || parent.record.stray);
    piece.earlier = parent.earlier;
    piece.moved_at = parent.moved_at;
    piece.shock = parent.shock;
    queue_load_check(world, piece);
    piece.holder = parent.holder;
    piece.held_at = parent.held_at;
    set_velocity(world, piece, {parent.velocity_at(piece.center()), parent.record.velocity.spin});
    parent.record.trim = rest;
    share_pools(world, parent, piece);
    pass_on_flames(world, {parent.record.id, *id}, piece.grid.bounds());
    relocate(world, {parent.record.id, *id}, [&](Cell cell) { return piece.grid.block(cell) != StateId::air; });
    tell_kind(world, parent, {.what = GroupEvent::What::piece_spawned, .other = *id, .cause = cause});
    return true;
}

void split(World& world, VolumeId id, const std::vector<Part>& parts, RemovalCause cause, bool drops) {
    bool some_stay = false;
    const i64 blocks = world.groups.at(id).grid.block_count();
    for (const Part& part : parts) {
        Group* parent = world.find_group(id);
        if (!parent) return;
        if (!detach(world, *parent, part, cause, drops)) {
            some_stay = true;
            continue;
        }
        for (const BrickPatch& patch : patches_of(part.cells)) {
            parent->grid.clear(patch);
            if (!parent->grid.find_brick(patch.pos)->ties) continue;
            patch.cells.for_each(
                [&](int spot) { save_bricks_of(world, *parent, parent->grid.untie(cell_at(patch.pos, spot))); });
        }
        group_cells_changed(world, *parent, part.cells);
        starve_flames_around(world, id, part.cells);
    }
    Group* parent = world.find_group(id);
    if (!parent) return;
    if (some_stay) save_bricks_of(world, *parent, tie_parts(parent->grid));
    parent->grid.tighten();
    // A hull that has lost much cannot float on its old air while a worker surveys it.
    if (parent->hull && parent->grid.block_count() < blocks - blocks / 20) survey_now(world, *parent);
}

Removal removal_since(const World& world, u64 last_group_id, i64 removed) {
    Removal removal{removed};
    for (auto each = world.groups.upper_bound(VolumeId{last_group_id}); each != world.groups.end(); ++each) {
        removal.pieces.push_back(each->first);
    }
    return removal;
}

}  // namespace

Removal remove_cells(World& world, VolumeId id, std::span<const CellId> cells, RemovalCause cause, bool drops) {
    const Grid& grid = world.groups.at(id).grid;
    CellEdits edits;
    for (const CellId cell : std::set(cells.begin(), cells.end())) {
        if (!grid.is_live(cell)) continue;
        Site site(world, id, grid.cell_of(cell));
        drop_block(site, {.drops = drops});
        edits.push_back({site.cell, {}});
    }
    const u64 last_group_id = world.record.last_group_id;
    // A group needs nothing loaded, and has room for air.
    const Result<> applied = apply_edits(world, id, edits, {.cause = cause});
    UNMOOR_ASSERT(applied);
    return removal_since(world, last_group_id, std::ssize(edits));
}

Removal crack_bonds(World& world, VolumeId id, std::span<const Crack> cracks, RemovalCause cause) {
    const u64 last_group_id = world.record.last_group_id;
    tell_kind(world, world.groups.at(id),
              {.what = GroupEvent::What::bonds_broken, .cause = cause, .cracks = {cracks.begin(), cracks.end()}});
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

void settle_edits(World& world, VolumeId id, RemovalCause cause, bool drops, std::span<const Crack> cracks) {
    Group* group = world.find_group(id);
    if (!group) return;
    if (!group->added.empty()) {
        // What someone builds on is no debris, and no stray.
        group->record.debris = group->record.stray = false;
        world.awake_debris.erase(id);
    }
    const std::vector<Cell> added = std::exchange(group->added, {});
    // Where there was no solid block, there was nothing to tie the others to.
    const bool is_revived = !added.empty() && group->removed.empty() && world.bodiless.contains(id);
    save_bricks_of(world, *group, is_revived ? tie_parts(group->grid) : tie_added(group->grid, added));
    const std::vector<Cell> removed = std::exchange(group->removed, {});

    if (!removed.empty() || !cracks.empty()) queue_load_check(world, *group);
    if (!removed.empty()) {
        tell_kind(world, *group, {.what = GroupEvent::What::cells_removed, .cause = cause, .cells = removed});
    }
    std::vector<Part> parts =
        removed.empty() && cracks.empty() ? std::vector<Part>() : loosened(group->grid, removed, cracks);
    if (group->grid.solid_count() == 0 && !parts.empty()) {
        // Nothing holds any of them, and the largest stays.
        parts.erase(std::ranges::max_element(parts, {}, [](const Part& part) { return part.cells.size(); }));
    }
    for (const Cell cell : removed) {
        if (group->grid.block(cell) == StateId::air) save_bricks_of(world, *group, group->grid.untie(cell));
    }
    if (!parts.empty()) split(world, id, parts, cause, drops);
    if (Group* left = world.find_group(id); left && left->grid.hold.is_wet()) tend_hull(world, *left);
}

void break_bodiless_groups(World& world, u64 last_group_id) {
    auto& all = world.bodiless;
    while (!all.empty() && raw(all.begin()->first) <= last_group_id) {
        const auto [id, breakup] = *all.begin();
        all.erase(id);
        const Group* group = world.find_group(id);
        if (!group || group->grid.has_body()) continue;
        const OnBehalf behalf(world, breakup.acting_for);
        drop_all_blocks(world, *group, breakup.drops && group->kind->no_solids_left == Remains::drop);
        remove_group(world, id);
    }
}

}  // namespace unmoor
