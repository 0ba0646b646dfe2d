#include "voxel/tying.hpp"

#include <limits>
#include <unordered_set>

#include "voxel/connectivity.hpp"

namespace unmoor {

namespace {

i64 distance_squared(Cell from, const CellBox& box) {
    const Int3 gap = glm::max(glm::max(box.min - from, from - box.max), 0);
    return i64{gap.x} * gap.x + i64{gap.y} * gap.y + i64{gap.z} * gap.z;
}

/// The nearest solid block that `wanted(slot, spot)` takes. It looks in ever larger boxes.
template <class Wanted>
std::optional<Cell> nearest_solid(const Grid& grid, Cell from, Wanted wanted) {
    std::optional<Cell> nearest;
    i64 least = std::numeric_limits<i64>::max();
    for (int reach = 2;; reach *= 2) {
        const CellBox box = CellBox::at(from).grown(reach);
        for (const u32 slot : grid.slots_in(box)) {
            const Brick& brick = grid.brick(slot);
            if (distance_squared(from, cells_of(brick.pos)) >= least) continue;
            brick.solid().for_each([&](int spot) {
                const Cell cell = cell_at(brick.pos, spot);
                const i64 distance = distance_squared(from, CellBox::at(cell));
                if (distance < least && wanted(slot, spot)) std::tie(nearest, least) = std::pair(cell, distance);
            });
        }
        if (least <= i64{reach} * reach || box.contains(grid.bounds())) return nearest;
    }
}

/// Returns up to six of a part's outermost cells. If the part has solid cells, only those are considered.
std::vector<Cell> extremes_of(const Part& part) {
    const std::span<const Cell> cells = part.solids > 0 ? std::span(part.cells).first(part.solids) : part.cells;
    std::vector<Cell> extremes;
    for (int axis = 0; axis < 3; ++axis) {
        const auto [low, high] = std::ranges::minmax(cells, {}, [&](Cell cell) { return cell[axis]; });
        for (const Cell cell : {low, high}) {
            if (std::ranges::count(extremes, cell) == 0) extremes.push_back(cell);
        }
    }
    return extremes;
}

}  // namespace

std::vector<Cell> tie_parts(Grid& grid) {
    std::vector<Cell> tied;
    if (grid.block_count() < 2 || grid.solid_count() == 0) return tied;
    const std::vector<Part> parts = components(grid);
    if (parts.size() < 2) return tied;
    std::vector<u32> ranks(grid.brick_count() * Bricks::cell_count);
    for (u32 rank = 1; rank < parts.size(); ++rank) {
        for (const Cell cell : parts[rank].cells) ranks[raw(grid.id_at(cell).value_or(CellId()))] = rank;
    }
    for (u32 rank = 1; rank < parts.size(); ++rank) {
        const auto is_bigger = [&](u32 slot, int spot) { return ranks[slot * Bricks::cell_count + spot] < rank; };
        const auto is_own = [&](u32 slot, int spot) { return ranks[slot * Bricks::cell_count + spot] == rank; };
        // From each extreme to the nearest of the rest, and back to the nearest of its own.
        Crack best;
        i64 least = std::numeric_limits<i64>::max();
        for (Cell own : extremes_of(parts[rank])) {
            const Cell other = nearest_solid(grid, own, is_bigger).value_or(own);
            if (parts[rank].solids > 1) own = nearest_solid(grid, other, is_own).value_or(own);
            const i64 distance = distance_squared(own, CellBox::at(other));
            if (distance < least) std::tie(best, least) = std::pair(Crack{own, other}, distance);
        }
        grid.tie(best.first, best.second);
        tied.insert(tied.end(), {best.first, best.second});
    }
    return tied;
}

std::vector<Cell> tie_added(Grid& grid, std::span<const Cell> added) {
    std::unordered_set<Cell, GridPointHash> afloat;
    for (const Cell cell : added) {
        if (grid.block(cell) != StateId::air) afloat.insert(cell);
    }
    const auto holds = [&](Cell holder, Cell cell) {
        if (grid.kind(cell) == CellKind::solid) return are_bonded(grid, holder, cell);
        return distance_squared(holder, CellBox::at(cell)) == 1 && grid.block(holder) != StateId::air;
    };
    const auto settle = [&](Cell first) {
        afloat.erase(first);
        for (std::vector<Cell> settled{first}; !settled.empty();) {
            const Cell holder = settled.back();
            settled.pop_back();
            for (const Cell cell : CellBox::at(holder).grown(1)) {
                if (afloat.contains(cell) && holds(holder, cell) && afloat.erase(cell) > 0) settled.push_back(cell);
            }
        }
    };
    for (const Cell cell : added) {
        for (const Cell holder : afloat.contains(cell) ? CellBox::at(cell).grown(1) : CellBox()) {
            if (afloat.contains(cell) && !afloat.contains(holder) && holds(holder, cell)) settle(cell);
        }
    }
    std::vector<Cell> tied;
    // Solid ones first, since the others may hang on them.
    for (const bool solid : {true, false}) {
        for (const Cell cell : added) {
            if (!afloat.contains(cell) || (grid.kind(cell) == CellKind::solid) != solid) continue;
            const auto is_settled = [&](u32 slot, int spot) {
                return !afloat.contains(cell_at(grid.brick(slot).pos, spot));
            };
            if (const std::optional<Cell> holder = nearest_solid(grid, cell, is_settled)) {
                grid.tie(cell, *holder);
                tied.insert(tied.end(), {cell, *holder});
            }
            settle(cell);
        }
    }
    return tied;
}

}  // namespace unmoor
