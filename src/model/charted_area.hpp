#pragma once

#include <span>
#include <vector>

#include "base/fields.hpp"
#include "base/pose.hpp"

namespace unmoor {

/// The squares of the map that a player has seen, or has a chart of.
struct ChartedArea {
    /// A square is 2⁵ blocks a side, and a tile 2³ squares.
    static constexpr int square_shift = 5;
    static constexpr int tile_shift = 3;
    /// That is 4,300 km², or a voyage of about 6,000 km. Further land is not added.
    static constexpr size_t max_tiles = size_t{1} << 16U;

    struct Tile {
        i32 x = 0;
        i32 z = 0;
        /// A bit for each square, along x first.
        u64 squares = 0;

        bool operator==(const Tile&) const = default;
        UNMOOR_FIELDS(x, z, squares)
    };

    /// In order of x, and then of z.
    std::vector<Tile> tiles;

    /// The place is in squares.
    bool has_square(i32 x, i32 z) const;
    bool has(WorldPos place) const;
    /// The tiles of those squares within `radius` blocks that it lacks.
    std::vector<Tile> missing_around(WorldPos centre, double radius) const;
    void add(std::span<const Tile> more);
    bool is_plausible() const;

    UNMOOR_FIELDS(tiles)
};

}  // namespace unmoor
