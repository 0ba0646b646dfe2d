#pragma once

#include "voxel/volume.hpp"

// The rules of blocks that follow from the cells alone. Each is a pure function of a volume, so it holds in the
// world and on a group alike. A block's behaviours run in the order that its data lists them.
namespace unmoor {

struct CellEdit {
    Cell cell;
    CellValue value;
};

/// Cells that change together. The first is the one that was acted on.
using CellEdits = std::vector<CellEdit>;

/// All that placing a block comes to, such as both halves of a door. Empty if there is no room for it.
CellEdits on_place(const Volume& volume, const CellEdit& placed);

/// The state that the block at `cell` should have, given its neighbours. Air if it cannot stay.
StateId on_neighbour_change(const Volume& volume, Cell cell);

/// What a right click on the block at `cell` does. Empty if it has no use.
CellEdits on_use(const Volume& volume, Cell cell);

}  // namespace unmoor
