#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/bytes.hpp"

namespace unmoor {

/// A fixed number of 16-bit values, kept as a palette and packed indices of 0, 1, 2, 4, 8 or 16 bits.
/// While all are equal there is no index array.
class PalettedArray {
public:
    /// `size` is a multiple of 64.
    explicit PalettedArray(int size, u16 value = 0) : size_(size), palette_{value} {}

    u16 get(int index) const { return palette_[slot(index)]; }
    void set(int index, u16 value);
    void fill(u16 value);

    /// Replaces every value, with the smallest palette that holds them.
    void assign(std::span<const u16> values);
    /// Calls `visit(i, value)` for `count` values from `first`, with `i` counting from 0.
    template <class Visit>
    void visit_run(int first, int count, Visit visit) const {
        if (uniform()) {
            const u16 only = palette_[0];
            for (int i = 0; i < count; ++i) visit(i, only);
        } else {
            for (int i = 0; i < count; ++i) visit(i, palette_[packed_slot(first + i)]);
        }
    }
    std::vector<u16> unpacked() const;

    /// True if all values are known to be equal. After edits they may be equal without this knowing.
    bool uniform() const { return bits_ == 0; }
    /// Every value that is held, and perhaps some that once were.
    std::span<const u16> palette() const { return palette_; }

    /// Writes the palette through `translate`, and then the indices.
    void write(ByteWriter& out, const std::function<u16(u16)>& translate) const;
    /// `translate` gives a negative number for a value that it does not know, which fails the reader.
    void read(ByteReader& in, const std::function<int(u16)>& translate);

private:
    bool uses_every_slot() const;
    /// Doubles the bits of each index.
    void widen();
    unsigned slot(int index) const { return uniform() ? 0 : packed_slot(index); }
    unsigned packed_slot(int index) const {
        const unsigned bit = static_cast<unsigned>(index) * bits_;
        return static_cast<unsigned>(words_[bit >> 6U] >> (bit & 63U)) & ((1U << bits_) - 1);
    }

    int size_;
    unsigned bits_ = 0;
    std::vector<u16> palette_;
    std::vector<u64> words_;
};

}  // namespace unmoor
