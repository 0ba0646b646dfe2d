#pragma once

#include "model/behaviours.hpp"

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

/// Where a block goes when it is placed with that click, and in which state. Empty if there is no room.
CellEdits plan_placement(const Volume& volume, BlockId block, const Click& click);

}  // namespace unmoor
