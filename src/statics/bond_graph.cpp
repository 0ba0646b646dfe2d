#include "statics/bond_graph.hpp"

#include <ranges>
#include <unordered_map>

#include "base/assert.hpp"

namespace unmoor::statics {
namespace {

/// For each of the 27 cells around one, as `CellBox` runs through them, a bit for each that lies in between.
constexpr auto cells_between = [] {
    std::array<u32, 27> masks{};
    const CellBox around = CellBox::at({}).grown(1);
    const auto bit = [](Cell cell) { return 1U << ((cell.x + 1) + (cell.z + 1) * 3 + (cell.y + 1) * 9); };
    for (const Cell end : around) {
        u32& mask = masks[std::countr_zero(bit(end))];
        for (const Cell cell : CellBox::between({}, end)) mask |= bit(cell);
        mask &= ~(bit(end) | bit({}));
    }
    return masks;
}();
/// The index steps along x, y and z among those 27 cells.
constexpr std::array<int, 3> cell_steps{1, 9, 3};

BondGraph::Bond bond_along(Int3 offset, Int3 down) {
    const auto effort = [&](Int3 way) {
        const int drop = way.x * down.x + way.y * down.y + way.z * down.z;
        if (drop <= 0) return drop == 0 ? sideways_effort : hanging_effort;
        return way == down ? downward_effort : slanting_effort;
    };
    return {0, effort(offset), effort(-offset)};
}

/// Each tie from both its ends, sorted.
std::vector<std::pair<u32, u32>> ties_by_cube(const Structure& structure, CubeIndex& index) {
    std::vector<std::pair<u32, u32>> ties;
    for (const auto& [from, to] : structure.ties) {
        const u32 a = index.around(from)[own_cell];
        const u32 b = index.around(to)[own_cell];
        if (a < cut_cell && b < cut_cell && a != b) ties.insert(ties.end(), {{a, b}, {b, a}});
    }
    std::ranges::sort(ties);
    ties.erase(std::ranges::unique(ties).begin(), ties.end());
    return ties;
}

}  // namespace

BondGraph::BondGraph(const Structure& structure) : has_ties_(!structure.ties.empty()), depths_(structure.cubes.size()) {
    UNMOOR_ASSERT(structure.cubes.size() <= Structure::max_cubes);
    const auto count = static_cast<u32>(structure.cubes.size());
    for (const Cell cell : structure.cuts) index_.put(cell, cut_cell);
    for (u32 cube = 0; cube < count; ++cube) index_.put(structure.cubes[cube].cell, cube);
    const std::vector<std::pair<u32, u32>> ties = ties_by_cube(structure, index_);
    const Int3 down = offset_of(nearest_face(structure.gravity));
    std::array<BondGraph::Bond, 27> by_number;
    std::ranges::transform(std::views::iota(0, 27), by_number.begin(), [&](int number) {
        return bond_along({number % 3 - 1, number / 9 - 1, number / 3 % 3 - 1}, down);
    });
    const auto add = [&](Bond bond, u32 to) {
        bond.to = to;
        bonds_.push_back(bond);
    };

    std::vector<std::array<u32, 3>> next_in_row(count);
    std::vector<std::pair<u32, int>> row_starts;
    first_.reserve(count + 1);
    bonds_.reserve(size_t{count} * 6);
    auto tie = ties.begin();
    for (u32 cube = 0; cube < count; ++cube) {
        first_.push_back(static_cast<u32>(bonds_.size()));
        const std::array<u32, 27> around = index_.around(structure.cubes[cube].cell);
        u32 taken = 0;
        for (u32 number = 0; number < around.size(); ++number) taken |= u32{around[number] != no_cube} << number;
        for (u32 rest = taken & ~(1U << own_cell); rest != 0; rest &= rest - 1) {
            const int number = std::countr_zero(rest);
            if (around[number] != cut_cell && (cells_between[number] & taken) == 0) {
                add(by_number[number], around[number]);
            }
        }
        for (; tie != ties.end() && tie->first == cube; ++tie) {
            add(bond_along(structure.cubes[tie->second].cell - structure.cubes[cube].cell, down), tie->second);
        }
        for (int axis = 0; axis < 3; ++axis) {
            next_in_row[cube][axis] = around[own_cell + cell_steps[axis]];
            if (around[own_cell - cell_steps[axis]] >= cut_cell) row_starts.emplace_back(cube, axis);
        }
    }
    first_.push_back(static_cast<u32>(bonds_.size()));

    for (const auto& [start, axis] : row_starts) {
        u8 length = 0;
        for (u32 cube = start; cube < cut_cell && length < bond_rules.max_depth; cube = next_in_row[cube][axis]) {
            ++length;
        }
        for (u32 cube = start; cube < cut_cell; cube = next_in_row[cube][axis]) depths_[cube][axis] = length;
    }
}

void BondGraph::break_bond(u32 a, u32 b) {
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
        for (u32 bond = first_[from]; bond < first_[from + 1]; ++bond) {
            bonds_[bond].broken |= bonds_[bond].to == to ? 1U : 0U;
        }
    }
}

}  // namespace unmoor::statics
