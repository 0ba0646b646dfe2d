#pragma once

#include <bit>

#include <algorithm>
#include <memory>
#include "content/content.hpp"
#include "voxel/block_data.hpp"
#include "voxel/grid_rules.hpp"
#include "voxel/paletted.hpp"

namespace unmoor {

/// A bit for each spot of a brick, indexed by `index_in<Bricks>`: a word is one layer.
struct BrickMask {
    std::array<u64, 8> words{};

    bool test(int spot) const { return ((words[spot >> 6] >> (spot & 63)) & 1U) != 0; }
    void set(int spot, bool value) { words[spot >> 6] ^= static_cast<u64>(test(spot) != value) << (spot & 63); }
    BrickMask operator&(const BrickMask& other) const { return merged(other, 0); }
    BrickMask without(const BrickMask& other) const { return merged(other, ~u64{0}); }
    bool covers(const BrickMask& other) const { return other.without(*this).words == BrickMask().words; }
    int count() const {
        int total = 0;
        for (const u64 word : words) total += std::popcount(word);
        return total;
    }
    template <class Visit>
    void for_each(Visit visit) const {
        for (int layer = 0; layer < 8; ++layer) {
            for (u64 rest = words[layer]; rest != 0; rest &= rest - 1) visit(layer * 64 + std::countr_zero(rest));
        }
    }

private:
    BrickMask merged(const BrickMask& other, u64 flip) const {
        BrickMask result;
        for (size_t layer = 0; layer < words.size(); ++layer) {
            result.words[layer] = words[layer] & (other.words[layer] ^ flip);
        }
        return result;
    }
};

/// One end of a bond between two blocks that do not touch. It holds while both are there.
struct Tie {
    u16 spot = 0;
    Cell to;

    auto operator<=>(const Tie&) const = default;
    UNMOOR_FIELDS(spot, to)
};

/// 8³ cells of a group. A brick of one material needs no index array, however many of its spots are filled.
/// A block that is removed keeps all but its `live` bit and its data, so that it can be restored.
struct Brick {
    BrickPos pos;
    /// The spots that have ever held a block, and those that hold one now.
    BrickMask present;
    BrickMask live;
    /// These two make the `CellKind`.
    BrickMask collides;
    BrickMask weighs;
    PalettedArray states{Bricks::cell_count};
    BlockDataMap data;
    /// Sorted. Null if there have been none.
    std::shared_ptr<std::vector<Tie>> ties;

    StateId block(int spot) const { return live.test(spot) ? static_cast<StateId>(states.get(spot)) : StateId::air; }
    CellKind kind(int spot) const {
        return collides.test(spot) ? CellKind::solid : weighs.test(spot) ? CellKind::soft : CellKind::loose;
    }
    BrickMask solid() const { return live & collides; }
    BrickMask weighing() const { return live & weighs; }
    /// Where a solid block has been removed.
    BrickMask cut() const { return collides.without(live); }
    std::span<const Tie> ties_at(int spot) const {
        if (!ties) return {};
        return std::ranges::equal_range(*ties, spot, {}, &Tie::spot);
    }
};

}  // namespace unmoor
