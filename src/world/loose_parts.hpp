#pragma once

#include "voxel/volume.hpp"

namespace unmoor {

/// Whether a block of the world holds up others. Leaves that grew there do not, nor does what needs a support itself.
bool is_structural(const Content& content, StateId state);

/// The parts of at most `limit` blocks that these holes have cut off from the rest of the world. Blocks are joined as
/// they are in a group. What is unbreakable or not loaded holds; of something that nothing holds, the biggest part
/// stays. It searches outward from the holes, and costs what the smaller parts do.
std::vector<std::vector<Cell>> loose_parts(const Volume& world, std::span<const Cell> holes, size_t limit);

}  // namespace unmoor
