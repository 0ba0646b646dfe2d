#include "systems/vehicles/skyline.hpp"

namespace unmoor {
namespace {

/// Which of a row's 64 lines a cell is on.
size_t line_through(Cell cell, int axis) {
    return static_cast<size_t>(cell[(axis + 1) % 3] & 7) * 8 + static_cast<size_t>(cell[(axis + 2) % 3] & 7);
}

}  // namespace

Skyline::Row Skyline::measure(const Grid& grid, BrickPos through, int axis) {
    Row row;
    row.first.fill(INT16_MAX);
    row.last.fill(INT16_MIN);
    const GridBox<Bricks> bricks = containing<Bricks>(grid.bounds());
    // From each end inward, until every line has met a block.
    for (const int step : {1, -1}) {
        u64 met = 0;
        through[axis] = step > 0 ? bricks.min[axis] : bricks.max[axis];
        for (; met != UINT64_MAX && bricks.contains(through); through[axis] += step) {
            const Brick* brick = grid.find_brick(through);
            if (!brick) continue;
            brick->solid().for_each([&](int spot) {
                const Cell cell = cell_at(through, spot);
                const size_t line = line_through(cell, axis);
                row.first[line] = std::min(row.first[line], static_cast<i16>(cell[axis]));
                row.last[line] = std::max(row.last[line], static_cast<i16>(cell[axis]));
                met |= u64{1} << line;
            });
        }
    }
    return row;
}

bool Skyline::sees_out(const Grid& grid, Cell cell, Face toward) {
    const int axis = axis_of(toward);
    BrickPos key = containing<Bricks>(cell);
    key[axis] = 0;
    const auto [row, is_new] = rows_[axis].try_emplace(key);
    if (is_new) row->second = measure(grid, key, axis);
    const size_t line = line_through(cell, axis);
    return is_positive(toward) ? row->second.last[line] <= cell[axis] : row->second.first[line] >= cell[axis];
}

bool Skyline::remeasure(const Grid& grid, BrickPos changed, int axis) {
    changed[axis] = 0;
    const auto row = rows_[axis].find(changed);
    if (row == rows_[axis].end()) return false;
    const Row now = measure(grid, changed, axis);
    return std::exchange(row->second, now) != now;
}

}  // namespace unmoor
