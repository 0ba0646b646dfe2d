#pragma once

#include "voxel/connectivity.hpp"

namespace unmoor {

/// What a judgement of a group's load finds.
struct Verdict {
    /// Without supports there is no more to it.
    bool supported = false;
    /// As `BlockData::brace`.
    std::vector<std::pair<Cell, float>> braces;
    std::vector<Cell> crushed;
    /// All the bonds around each piece that comes off. They are not kept: the ordinary split makes the pieces.
    std::vector<Crack> cracks;
};

}  // namespace unmoor
