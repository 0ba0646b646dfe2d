#include "statics/frame.hpp"

#include <unordered_map>

namespace unmoor::statics {
namespace {

constexpr u32 cut_cell = no_cube - 1;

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
constexpr int own_cell = 13;
/// Along x, y and z.
constexpr std::array<int, 3> cell_steps{1, 9, 3};

/// Which cube is in a cell. Neighbouring calls share their bricks.
class CubeIndex {
public:
    void put(Cell cell, u32 value) {
        const auto [found, added] = bricks_.try_emplace(containing<Bricks>(cell));
        if (added) found->second.fill(no_cube);
        found->second[index_in<Bricks>(cell)] = value;
    }

    /// All have been put.
    std::array<u32, 27> around(Cell center) {
        if (const BrickPos home = containing<Bricks>(center); home_ != home) {
            home_ = home;
            auto* next = near_.begin();
            for (const BrickPos pos : GridBox<Bricks>::at(home).grown(1)) {
                const auto found = bricks_.find(pos);
                *next++ = found == bricks_.end() ? nullptr : &found->second;
            }
        }
        std::array<u32, 27> values{};
        auto* value = values.begin();
        for (const Cell cell : CellBox::at(cell_at(BrickPos{}, index_in<Bricks>(center))).grown(1)) {
            const BrickPos pos = containing<Bricks>(cell);
            const Cells* brick = near_[own_cell + pos.x + pos.z * 3 + pos.y * 9];
            *value++ = brick ? (*brick)[index_in<Bricks>(cell)] : no_cube;
        }
        return values;
    }

private:
    using Cells = std::array<u32, Bricks::cell_count>;

    std::unordered_map<BrickPos, Cells, GridPointHash> bricks_;
    std::optional<BrickPos> home_;
    std::array<const Cells*, 27> near_{};
};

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

Frame::Frame(const Structure& structure) : depths_(structure.cubes.size()) {
    const auto count = static_cast<u32>(structure.cubes.size());
    CubeIndex index;
    for (const Cell cell : structure.cuts) index.put(cell, cut_cell);
    for (u32 cube = 0; cube < count; ++cube) index.put(structure.cubes[cube].cell, cube);
    const std::vector<std::pair<u32, u32>> ties = ties_by_cube(structure, index);

    std::vector<std::array<u32, 3>> next_in_row(count);
    std::vector<std::pair<u32, int>> row_starts;
    first_.reserve(count + 1);
    bonds_.reserve(size_t{count} * 6);
    auto tie = ties.begin();
    for (u32 cube = 0; cube < count; ++cube) {
        first_.push_back(static_cast<u32>(bonds_.size()));
        const std::array<u32, 27> around = index.around(structure.cubes[cube].cell);
        u32 taken = 0;
        for (u32 number = 0; number < around.size(); ++number) taken |= u32{around[number] != no_cube} << number;
        for (u32 rest = taken & ~(1U << own_cell); rest != 0; rest &= rest - 1) {
            const int number = std::countr_zero(rest);
            if (around[number] != cut_cell && (cells_between[number] & taken) == 0) bonds_.push_back({around[number]});
        }
        for (; tie != ties.end() && tie->first == cube; ++tie) bonds_.push_back({tie->second});
        for (int axis = 0; axis < 3; ++axis) {
            next_in_row[cube][axis] = around[own_cell + cell_steps[axis]];
            if (around[own_cell - cell_steps[axis]] >= cut_cell) row_starts.emplace_back(cube, axis);
        }
    }
    first_.push_back(static_cast<u32>(bonds_.size()));

    for (const auto& [start, axis] : row_starts) {
        u8 length = 0;
        for (u32 cube = start; cube < cut_cell && length < bond_rules.max_depth; cube = next_in_row[cube][axis])
            ++length;
        for (u32 cube = start; cube < cut_cell; cube = next_in_row[cube][axis]) depths_[cube][axis] = length;
    }
}

void Frame::break_bond(u32 a, u32 b) {
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
        for (u32 bond = first_[from]; bond < first_[from + 1]; ++bond) bonds_[bond].broken |= bonds_[bond].to == to;
    }
}

}  // namespace unmoor::statics
