#pragma once

#include <functional>
#include <span>
#include <vector>

#include <algorithm>
#include <bit>
#include "base/bytes.hpp"

namespace unmoor {

/// A fixed number of 16-bit values, kept as a palette and packed indices of 0, 1, 2, 4, 8 or 16 bits.
/// While all are equal there is no index array.
class PalettedArray {
public:
    /// `size` must be a multiple of 64.
    explicit PalettedArray(int size, u16 value = 0) : size_(size), palette_{value} {}

    u16 get(int index) const { return palette_[slot(index)]; }
    void set(int index, u16 value);
    void fill(u16 value);
    /// Sets `count` values from `first`, a word at a time.
    void fill_run(int first, int count, u16 value);
    /// Returns a bit for each of the 32 values from `first`, set where it equals `value`. `first` must be a multiple of
    /// 32.
    u32 matches(int first, u16 value) const;

    /// Replaces every value, with the smallest palette that holds them.
    void assign(std::span<const u16> values);
    /// Calls `visit(i, value)` for `count` values from `first`, with `i` counting from 0.
    template <class Visit>
    void visit_run(int first, int count, Visit visit) const {
        if (uniform()) {
            const u16 only = palette_[0];
            for (int i = 0; i < count; ++i) visit(i, only);
            return;
        }
        // Copies, since `visit` could change anything that is read through `this`.
        const unsigned bits = bits_;
        const u16* const palette = palette_.data();
        const u64* const words = words_.data();
        const u64 mask = (1U << bits) - 1;
        const int per_word = 64 >> std::countr_zero(bits);
        for (int i = 0; i < count;) {
            const unsigned bit = static_cast<unsigned>(first + i) * bits;
            const int end = std::min(count, i + per_word - ((first + i) & (per_word - 1)));
            u64 word = words[bit >> 6U];
            if (word == std::rotr(word, static_cast<int>(bits))) {
                for (const u16 only = palette[word & mask]; i < end; ++i) visit(i, only);
            } else {
                for (word >>= bit & 63U; i < end; ++i, word >>= bits) visit(i, palette[word & mask]);
            }
        }
    }
    std::vector<u16> unpacked() const;

    /// True if all values are known to be equal. After edits they may be equal while this is false.
    bool uniform() const { return bits_ == 0; }
    /// Whether all values equal `value`. Unlike `uniform`, it scans them, a word at a time.
    bool holds_only(u16 value) const;
    /// Every value that is held, and perhaps some that once were.
    std::span<const u16> palette() const { return palette_; }

    /// Writes the palette through `translate`, and then the indices.
    void write(ByteWriter& out, const std::function<u16(u16)>& translate) const;
    /// `translate` returns a negative number for a value that it does not know, which makes the reader fail.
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
