#pragma once

#include "voxel/grid.hpp"

namespace unmoor {

/// What each cell in and around a grid is to fluid.
///
/// A cell is inside if, of the six ways straight out from it, four meet a block that seals, two of them opposite and
/// level. That holds for every cell of a basin, and still does when the basin is holed. Inside cells are then parted
/// from the bottom up: a new basin begins where two meet, and over a neck such as a hatch.
class Basins {
public:
    /// Labels. Those from `first_basin` on are basins, numbered without gaps.
    static constexpr u32 outside = 0;
    static constexpr u32 wall = 1;
    /// It seals, and leaves some of its cell free.
    static constexpr u32 thin_wall = 2;
    static constexpr u32 gate = 3;
    static constexpr u32 first_basin = 5;

    explicit Basins(const Grid& grid);

    /// The cell is within one of the grid's bounds.
    u32 operator[](Cell cell) const { return labels_[index(cell)]; }
    u32 count() const { return count_; }

private:
    static constexpr u32 unsorted = 4;

    struct Basin {
        /// Itself, unless it has been merged into another.
        u32 parent = 0;
        i64 cells = 0;
        /// The most cells that it has had in one stretch of a layer.
        i64 widest = 0;
    };

    size_t index(Cell cell) const {
        const Int3 at = cell - box_.min;
        return (static_cast<size_t>(at.y) * size_.z + at.z) * size_.x + at.x;
    }
    void mark_walls_and_inside(const Grid& grid);
    std::vector<size_t> stretch_from(size_t start);
    u32 basin_for(std::span<const size_t> stretch);
    u32 root_of(u32 basin);
    void renumber();

    CellBox box_;
    Int3 size_;
    std::vector<u32> labels_;
    std::vector<Basin> basins_;
    u32 count_ = 0;
};

}  // namespace unmoor
