#pragma once

#include "model/behaviours.hpp"

namespace unmoor {

/// Returns the edits that placing a block with that click would make. Empty if there is no room.
CellEdits plan_placement(const Volume& volume, BlockId block, Click click);

}  // namespace unmoor
