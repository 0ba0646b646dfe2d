#pragma once

#include <vector>

#include "base/fields.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

// The rules of blocks that follow from the cells alone. Each is a pure function of a volume, so it holds in the
// world and on a group alike, and a client can work it out. A block's behaviours run in the order that its data lists
// them. Those that need time, items or players belong to the systems.

struct CellEdit {
    Cell cell;
    CellValue value;
};
/// Cells that change together. The first is the one that was acted on.
using CellEdits = std::vector<CellEdit>;

/// A click on a block, all in the grid of the volume that the block is in.
struct Click {
    Cell cell;
    Face face = Face::up;
    GridPos point;
    /// The way the player looks.
    Vec3 direction{0.0};

    UNMOOR_FIELDS(cell, face, point, direction)
};

/// All that placing a block comes to, such as both halves of a door. Empty if there is no room for it, or nothing to
/// hold it.
CellEdits on_place(const Volume& volume, const CellEdit& placed, const Click& click);
/// The state that the block at `cell` should have, now that its neighbour on that side has changed. Air if it cannot
/// stay.
StateId on_neighbour_change(const Volume& volume, Cell cell, Face side);
/// What a right click on the block at `cell` does. Empty if it has no use.
CellEdits on_use(const Volume& volume, Cell cell);
/// What the block `there` becomes when one more of `block` is put into it, as a slab or snow does.
std::optional<StateId> on_stack(const Content& content, StateId there, BlockId block);

/// The state with one property changed. A block that lacks that property or value stays as it is.
inline StateId changed(const Content& content, StateId state, std::string_view name, std::string_view value) {
    return content.with(state, name, value).value_or(state);
}
/// A property whose values are numbers; 0 if the block lacks it.
int number_of(const Content& content, StateId state, std::string_view name);
/// North if the block has no facing.
inline Face facing_of(const Content& content, StateId state) {
    return face_named(content.property(state, "facing")).value_or(Face::north);
}

}  // namespace unmoor
