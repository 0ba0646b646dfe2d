#pragma once

#include "base/result.hpp"
#include "model/behaviours.hpp"
#include "voxel/column.hpp"

namespace unmoor {

/// Single cells of the world are about to be written, and still hold their blocks. Filling a box does not emit it.
struct TerrainOverwritten {
    const CellEdits& edits;
};

/// A column that the world has never had is about to come in, as the generator made it. A listener may first bring in
/// its own version of that column and of others, with `admit_columns`.
struct NewColumnRequest {
    ColumnPos pos;
    /// A listener has to finish its work now, and may not hold the column back.
    bool is_urgent = false;
    /// The column is dropped, and is generated again when it is next asked for.
    bool is_held_back = false;
    Result<> outcome;
};

}  // namespace unmoor
