#pragma once

#include "voxel/grid.hpp"

namespace unmoor {

/// What each cell in and around a grid is to fluid.
///
/// A cell is inside if, of the six ways straight out from it, four meet a block that seals, two of them opposite and
/// level. That holds for every cell of a basin, and still does when the basin is holed. Inside cells are then parted
/// from the bottom up: a new basin begins where two meet, and over a neck such as a hatch.
///
/// It works on 8 x 8 cells of a layer at once, and only on those that lie between two sealing blocks, so its cost does
/// not follow the grid's bounds.
class Basins {
public:
    /// Labels. Those from `first_basin` on are basins, numbered without gaps.
    static constexpr u32 outside = 0;
    static constexpr u32 wall = 1;
    /// It seals, and leaves some of its cell free.
    static constexpr u32 thin_wall = 2;
    static constexpr u32 gate = 3;
    static constexpr u32 first_basin = 4;

    /// The cells of one brick that are not outside.
    struct Plot {
        BrickPos pos;
        /// Of both kinds.
        BrickMask walls;
        BrickMask thin_walls;
        BrickMask gates;
        /// By label.
        std::vector<std::pair<u32, BrickMask>> basins;

        u32 label_at(int spot) const;
    };

    /// A grid with over `max_inside` cells inside has no basins.
    Basins(const Grid& grid, i64 max_inside);

    u32 operator[](Cell cell) const;
    /// Null if all of the brick is outside.
    const Plot* find(BrickPos pos) const;
    /// In the order in which a box of bricks is gone through.
    const std::vector<Plot>& plots() const { return plots_; }
    u32 count() const { return count_; }

private:
    std::vector<Plot> plots_;
    std::unordered_map<BrickPos, size_t, GridPointHash> places_;
    u32 count_ = 0;
};

}  // namespace unmoor
