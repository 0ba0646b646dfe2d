#pragma once

#include <optional>

#include "voxel/volume.hpp"

namespace unmoor {

/// A click on a block, all in the grid of the volume that the block is in.
struct Click {
    Cell cell;
    Face face = Face::up;
    GridPos point;
    /// The way the player looks.
    Vec3 direction{0.0};

    UNMOOR_FIELDS(cell, face, point, direction)
};

struct Placement {
    Cell cell;
    CellValue value;
};

/// Where a block goes when it is placed with that click, and in which state. None if there is no room.
std::optional<Placement> plan_placement(const Volume& volume, BlockId block, const Click& click);

/// A state as it should be at `cell`, joined up with its neighbours if it is a fence, a wall or a pane.
StateId connected(const Volume& volume, Cell cell, StateId state);

/// What is left of a cell when its block is taken away.
inline CellValue emptied(CellValue value) {
    return {StateId::air, value.fluid};
}

}  // namespace unmoor
