#pragma once

#include <map>

#include "voxel/column.hpp"
#include "voxel/grid.hpp"

namespace unmoor {

/// What a group that lies still takes from the world's light, as if its solid blocks were the world's own.
struct Shade {
    struct Stack {
        Stack() { top.fill(world_limits.min.y); }

        /// By line: the lowest cell with nothing of the group over it.
        std::array<i16, Column::line_count> top{};
        /// By height and z: a bit for each cell along x that the group fills.
        std::map<int, std::array<u32, Sections::side>> filled;

        bool operator==(const Stack&) const = default;
    };

    /// Around all the cells that it fills.
    CellBox box;
    std::map<ColumnPos, Stack> stacks;

    /// At the grid's own pose.
    static Shade of(const Grid& grid);
    /// Whether it may darken any of those cells.
    bool bears_on(const CellBox& cells) const;
};

/// Lowers the sky light of each cell by one for each step from the nearest line that is not covered at its height.
/// Returns, by index, whether each cell is filled.
std::vector<u8> cast_shade(std::span<const std::shared_ptr<const Shade>> shades, CellBlock& cells);

}  // namespace unmoor
