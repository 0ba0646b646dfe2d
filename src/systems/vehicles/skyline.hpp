#pragma once

#include <map>
#include "voxel/grid.hpp"

namespace unmoor {

/// Where the solid blocks of a grid begin and end along each line of cells, which tells in constant time whether a
/// cell looks out into the open. A row of bricks is measured when it is first asked about.
class Skyline {
public:
    /// Whether no solid block lies beyond the cell in that direction.
    bool sees_out(const Grid& grid, Cell cell, Face toward);
    /// Call it for each axis after a brick has changed. Returns whether an earlier answer may now be wrong.
    bool remeasure(const Grid& grid, BrickPos changed, int axis);

private:
    /// The 64 lines that run through a row of bricks, by the coordinates of their first and last solid blocks.
    struct Row {
        std::array<i16, 64> first{};
        std::array<i16, 64> last{};

        bool operator==(const Row&) const = default;
    };

    static Row measure(const Grid& grid, BrickPos through, int axis);

    /// By axis, and by the row's brick that is at 0 on that axis.
    std::array<std::map<BrickPos, Row>, 3> rows_;
};

}  // namespace unmoor
