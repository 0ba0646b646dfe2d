#pragma once

#include "terrain/generator.hpp"
#include "voxel/columns.hpp"

namespace unmoor {

struct CurrentRules {
    /// m/s, in midstream.
    double speed = 1.5;
    /// How far under sea level it is felt.
    int depth = 8;
};
constexpr CurrentRules current_rules;

/// The velocity (m/s) of a river in one cell of a column. Whether the cell still holds water is the caller's to know.
inline Vec3 current_at(const Column& column, Cell cell) {
    const auto line = static_cast<size_t>(Column::line_of(cell));
    if (line >= column.currents.size() || cell.y >= sea_level || cell.y < sea_level - current_rules.depth) {
        return Vec3(0.0);
    }
    return Vec3(column.currents[line].x, 0.0, column.currents[line].z) * (current_rules.speed / Current::full);
}

/// The same at a place in the world; zero where nothing is loaded.
inline Vec3 current_at(const Columns& columns, WorldPos place) {
    const Cell cell = cell_of(place);
    const Column* column = columns.find(column_of(containing<Sections>(cell)));
    return column ? current_at(*column, cell) : Vec3(0.0);
}

}  // namespace unmoor
