#pragma once

#include <span>

#include "sim/world.hpp"

namespace unmoor {

// Taking cells out of a group, and splitting off whatever they held on.

struct Removal {
    i64 removed = 0;
    std::vector<VolumeId> pieces;
};

/// Removes those of the cells that are live, as play does. With `drops`, they leave their drops; what is stored in
/// them comes out either way. The group may be gone afterwards.
Removal remove_cells(World& world, VolumeId id, std::span<const CellId> cells, RemovalCause cause, bool drops = false);
/// Breaks bonds without removing a block.
Removal crack_bonds(World& world, VolumeId id, std::span<const Crack> cracks, RemovalCause cause);

/// Notes that a cell of a group is about to become `next`, for `settle_edits`.
void note_edit(Group& group, Cell cell, StateId next);
/// Ends every edit of a group, whatever its cause: ties on what was added, and splits off what was cut loose. The
/// biggest part stays. Parts that nothing solid holds leave their drops, if `drops` is set.
void settle_edits(World& world, VolumeId id, RemovalCause cause, bool drops, std::span<const Crack> cracks = {});

/// Breaks the groups of which nothing collides, up to an id. Hooks may have given some of them a solid block by then.
void break_bodiless_groups(World& world, u64 last_group_id);

}  // namespace unmoor
