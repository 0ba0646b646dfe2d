#pragma once

#include <array>
#include <bit>

#include <algorithm>
#include <span>
#include <vector>
#include "base/cell.hpp"

namespace unmoor {

/// A bit for each spot of a brick, indexed by `index_in<Bricks>`: a word is one layer.
struct BrickMask {
    std::array<u64, 8> words{};

    bool test(int spot) const { return ((words[spot >> 6] >> (spot & 63)) & 1U) != 0; }
    void set(int spot, bool value) { words[spot >> 6] ^= static_cast<u64>(test(spot) != value) << (spot & 63); }
    BrickMask operator&(const BrickMask& other) const {
        return mapped([&](int layer) { return words[layer] & other.words[layer]; });
    }
    BrickMask operator|(const BrickMask& other) const {
        return mapped([&](int layer) { return words[layer] | other.words[layer]; });
    }
    BrickMask without(const BrickMask& other) const {
        return mapped([&](int layer) { return words[layer] & ~other.words[layer]; });
    }
    bool covers(const BrickMask& other) const { return !other.without(*this).any(); }

    bool any() const {
        u64 all = 0;
        for (const u64 word : words) all |= word;
        return all != 0;
    }

    int count() const {
        int total = 0;
        for (const u64 word : words) total += std::popcount(word);
        return total;
    }

    /// Returns a mask of only the lowest set spot. The mask must not be empty.
    BrickMask first() const {
        const auto layer = std::ranges::find_if(words, [](u64 word) { return word != 0; }) - words.begin();
        BrickMask lowest;
        lowest.words[layer] = words[layer] & (~words[layer] + 1);
        return lowest;
    }

    /// Returns a mask of only layer `y`.
    BrickMask layer(int y) const {
        return mapped([&](int each) { return each == y ? words[y] : 0; });
    }

    /// Returns the spots that are at most one step along `axis` from a set spot: those in this brick if `side` is 0,
    /// and otherwise those in the next brick on that side.
    BrickMask stepped(int axis, int side) const {
        if (axis == 1) {
            return mapped([&](int y) {
                if (side != 0) return y == (side > 0 ? 0 : 7) ? words[7 - y] : 0;
                return words[y] | (y > 0 ? words[y - 1] : 0) | (y < 7 ? words[y + 1] : 0);
            });
        }
        const unsigned step = axis == 0 ? 1 : 8;
        const u64 low = axis == 0 ? 0x0101010101010101U : 0xffU;
        const u64 high = low << 7 * step;
        if (side > 0) return mapped([&](int y) { return (words[y] & high) >> 7 * step; });
        if (side < 0) return mapped([&](int y) { return (words[y] & low) << 7 * step; });
        return mapped([&](int y) { return words[y] | (words[y] & ~high) << step | (words[y] & ~low) >> step; });
    }

    /// These spots and those that share a face with one.
    BrickMask with_faces() const { return stepped(0, 0) | stepped(1, 0) | stepped(2, 0); }

    template <class Visit>
    void for_each(Visit visit) const {
        for (int layer = 0; layer < 8; ++layer) {
            for (u64 rest = words[layer]; rest != 0; rest &= rest - 1) visit(layer * 64 + std::countr_zero(rest));
        }
    }

private:
    template <class Word>
    static BrickMask mapped(Word word) {
        BrickMask result;
        for (int layer = 0; layer < 8; ++layer) result.words[layer] = word(layer);
        return result;
    }
};

/// Some of the cells of one brick.
struct BrickPatch {
    BrickPos pos;
    BrickMask cells;
};

/// Groups cells by brick, in the order in which the bricks first occur. It is fastest if each brick's cells are
/// consecutive.
std::vector<BrickPatch> patches_of(std::span<const Cell> cells);

/// The bounding box of a patch's cells.
CellBox box_of(const BrickPatch& patch);

}  // namespace unmoor
