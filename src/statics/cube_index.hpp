#pragma once

#include <array>
#include <optional>
#include <unordered_map>

#include "base/cell.hpp"

namespace unmoor::statics {

/// The values that `CubeIndex` holds for an empty cell and for a cut.
constexpr u32 no_cube = ~0U;
constexpr u32 cut_cell = no_cube - 1;
/// The index of the middle cell among the 27 that `CubeIndex::around` returns.
constexpr int own_cell = 13;

/// Maps cells to cube indices. Lookups are fastest when consecutive ones fall in the same brick.
class CubeIndex {
public:
    void put(Cell cell, u32 value) {
        const auto [found, added] = bricks_.try_emplace(containing<Bricks>(cell));
        if (added) found->second.fill(no_cube);
        found->second[index_in<Bricks>(cell)] = value;
    }

    /// Returns the values of the 3 × 3 × 3 cells around `center`. Call it only after the last `put`.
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

}  // namespace unmoor::statics
