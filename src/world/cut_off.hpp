#pragma once

#include <span>
#include "world/world.hpp"

namespace unmoor {

// What an edit has cut off comes loose, in the world and on groups alike: `loosened` finds the parts, and `set_loose`
// decides the fate of each.

/// Makes a group of a part of a volume, or breaks it, or leaves it where it is, as the systems answer `PartCutOff`.
/// `holes` are what cut a part of the world off. With `drops`, blocks that break for want of a solid one leave their
/// drops. Returns whether the part has gone.
bool set_loose(World& world, VolumeId id, std::vector<Cell> cells, const Cause& cause, std::span<const Cell> holes = {},
               bool drops = true);

/// Blocks of the world have just gone. By the rule `falling_builds`, what they alone held comes loose, unless a tool or
/// a script removed them.
void cut_off_from_world(World& world, std::span<const Cell> holes, const Cause& cause);

struct Removal {
    i64 removed = 0;
    std::vector<VolumeId> pieces;
};

/// Removes those of the cells that are live, as play does. With `drops`, they leave their drops; what is stored in
/// them comes out either way. The group may be gone afterwards.
Removal remove_cells(World& world, VolumeId id, std::span<const CellId> cells, const Cause& cause, bool drops = false);
/// Breaks bonds without removing a block.
Removal crack_bonds(World& world, VolumeId id, std::span<const Crack> cracks, const Cause& cause);

/// Notes that a cell of a group is about to become `next`, for `settle_edits`.
void note_edit(Group& group, Cell cell, StateId next);
/// Ends every edit of a group, whatever its cause: ties on what was added, and splits off what was cut loose. The
/// biggest part stays. Parts that nothing solid holds leave their drops, if `drops` is set.
void settle_edits(World& world, VolumeId id, const Cause& cause, bool drops, std::span<const Crack> cracks = {});

/// Breaks the groups of which nothing collides, up to an id. Hooks may have given some of them a solid block by then.
void break_bodiless_groups(World& world, u64 last_group_id);

}  // namespace unmoor
