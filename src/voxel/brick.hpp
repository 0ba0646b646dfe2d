#pragma once

#include <algorithm>
#include <memory>
#include "content/content.hpp"
#include "voxel/block_data.hpp"
#include "voxel/brick_mask.hpp"
#include "voxel/grid_rules.hpp"
#include "voxel/paletted.hpp"

namespace unmoor {

/// One end of a bond between two blocks that do not touch. It holds while both are there.
struct Tie {
    u16 spot = 0;
    Cell to;

    auto operator<=>(const Tie&) const = default;
    UNMOOR_FIELDS(spot, to)
};

/// 8³ cells of a group. A spot is a cell's index within its brick. A brick of one material needs no index array,
/// however many of its spots are filled. Removing a block clears only its `live` bit and its data, so that it can be
/// restored.
struct Brick {
    BrickPos pos;
    /// The spots that have ever held a block, and those that hold one now.
    BrickMask present;
    BrickMask live;
    /// Together, these two encode each spot's `CellKind`.
    BrickMask collides;
    BrickMask weighs;
    PalettedArray states{Bricks::cell_count};
    BlockDataMap data;
    /// Sorted. Null if the brick has never had a tie.
    std::shared_ptr<std::vector<Tie>> ties;

    StateId block(int spot) const { return live.test(spot) ? static_cast<StateId>(states.get(spot)) : StateId::air; }
    CellKind kind(int spot) const {
        return collides.test(spot) ? CellKind::solid : weighs.test(spot) ? CellKind::soft : CellKind::loose;
    }
    BrickMask solid() const { return live & collides; }
    BrickMask weighing() const { return live & weighs; }
    /// The spots from which a solid block has been removed.
    BrickMask cut() const { return collides.without(live); }
    std::span<const Tie> ties_at(int spot) const {
        if (!ties) return {};
        return std::ranges::equal_range(*ties, spot, {}, &Tie::spot);
    }
};

}  // namespace unmoor
