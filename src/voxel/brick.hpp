#pragma once

#include <bit>

#include "content/content.hpp"
#include "voxel/block_data.hpp"
#include "voxel/paletted.hpp"

namespace unmoor {

/// A bit for each spot of a brick, indexed by `index_in<Bricks>`: a word is one layer.
struct BrickMask {
    std::array<u64, 8> words{};

    bool test(int spot) const { return ((words[spot >> 6] >> (spot & 63)) & 1U) != 0; }
    void set(int spot, bool value) { words[spot >> 6] ^= static_cast<u64>(test(spot) != value) << (spot & 63); }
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
};

/// 8³ cells of a group. A brick of one material needs no index array, however many of its spots are filled.
struct Brick {
    BrickPos pos;
    /// The spots that hold a block now.
    BrickMask live;
    /// The live spots whose block has a collision box.
    BrickMask collides;
    /// Meaningful only at live spots.
    PalettedArray states{Bricks::cell_count};
    BlockDataMap data;

    StateId block(int spot) const { return live.test(spot) ? static_cast<StateId>(states.get(spot)) : StateId::air; }
};

}  // namespace unmoor
