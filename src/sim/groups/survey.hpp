#pragma once

#include "sim/world.hpp"

namespace unmoor {

/// A helm takes no more than this. Larger builds are assembled by box.
constexpr i64 max_helm_blocks = 262'144;

/// The cells of the world that are joined to a block, itself included, through any of 26 neighbours, without the
/// natural ground: the blocks that are as the generator made them, and those that cannot be broken.
/// `within` may confine it.
Result<std::vector<Cell>> connected_build(World& world, Cell start, const std::function<bool(Cell)>& within = {});

}  // namespace unmoor
