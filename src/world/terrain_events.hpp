#pragma once

#include "model/behaviours.hpp"

namespace unmoor {

/// Single cells of the world are about to be written, and still hold their blocks. Filling a box does not emit it.
struct TerrainOverwritten {
    const CellEdits& edits;
};

}  // namespace unmoor
