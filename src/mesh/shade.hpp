#pragma once

#include <map>

#include "voxel/column.hpp"
#include "voxel/grid.hpp"

namespace unmoor {

/// A resting group, turned into world cells for lighting. Those cells dim the sky light under them and darken the
/// corners beside them, as if the group's solid blocks were the world's own.
struct Shade {
    struct Stack {
        Stack() { top.fill(world_limits.min.y); }

        /// For each vertical line of cells, the lowest y that has nothing of the group above it.
        std::array<i16, Column::line_count> top{};
        /// By height and z: a bit for each cell along x that the group fills.
        std::map<int, std::array<u32, Sections::side>> filled;

        bool operator==(const Stack&) const = default;
    };

    /// The bounds of the cells that the group fills.
    CellBox box;
    std::map<ColumnPos, Stack> stacks;

    /// Computes the shade of a grid at its own pose.
    static Shade of(const Grid& grid);
    /// Whether the shade may darken any of `cells`.
    bool bears_on(const CellBox& cells) const;
};

/// Lowers the sky light of each cell by one for each step from the nearest line that is not covered at its height.
/// Returns, by index, whether each cell is filled.
std::vector<u8> cast_shade(std::span<const std::shared_ptr<const Shade>> shades, CellBlock& cells);

}  // namespace unmoor
