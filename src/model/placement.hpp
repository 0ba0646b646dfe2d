#pragma once

#include "model/behaviours.hpp"

namespace unmoor {

/// Where a block goes when it is placed with that click, and in which state. Empty if there is no room.
CellEdits plan_placement(const Volume& volume, BlockId block, Click click);

}  // namespace unmoor
