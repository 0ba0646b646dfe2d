#pragma once

#include <functional>

#include "world/world.hpp"

namespace unmoor::lua {

/// Visits the blocks of a box whose entry in `wanted`, which is by `BlockId`, is true, until `visit` returns false. The
/// cells are in memory. A section or a brick with none of those blocks costs one look at its palette, unless air is
/// wanted. Returns how many cells it has read.
i64 search_blocks(const World& world, VolumeId volume, const CellBox& box, const std::vector<bool>& wanted,
                  const std::function<bool(Cell, StateId)>& visit);

}  // namespace unmoor::lua
