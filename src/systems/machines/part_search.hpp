#pragma once

#include "world/site.hpp"

// Which blocks a moving part takes along.
namespace unmoor {

/// No block that a part takes is further from it along any axis.
constexpr int part_reach = 48;

struct FoundPart {
    std::vector<Cell> cells;
    CellBox box;
    /// How many blocks that are joined to those were looked at and left.
    size_t left = 0;
};

/// Finds what is built before a block's face. With `takes_all` that is all that is joined there. Otherwise it is the
/// blocks like the first one, and of the others those that nothing fixed carries: so a platform leaves its shaft, and a
/// door its frame. It changes nothing.
Result<FoundPart> find_part(const Site& block, bool takes_all);

}  // namespace unmoor
