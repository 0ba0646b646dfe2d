#pragma once

#include "sim/world.hpp"

namespace unmoor {

struct AssembleOptions {
    std::string kind = "build";
    bool trim = false;
    GroupFlags flags;
};

/// Takes the blocks in a box out of the world and makes a group of them, whose grid has its origin at the box's
/// lowest corner. Unbreakable blocks and open fluid stay behind, and the sea closes where a hull was. A refusal changes
/// nothing.
Result<VolumeId> assemble(World& world, const CellBox& box, const AssembleOptions& options);

}  // namespace unmoor
