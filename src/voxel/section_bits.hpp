#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "base/bytes.hpp"
#include "base/cell.hpp"

namespace unmoor {

/// A bit for each cell of a section. It takes no memory until one is set.
class SectionBits {
public:
    bool empty() const { return layers_ == 0; }
    /// A bit for each layer that may have any set.
    u32 layers() const { return layers_; }
    bool test(int index) const { return !empty() && ((rows_[index >> 5] >> (index & 31)) & 1U) != 0; }
    void set(int index) { row(index >> 5) |= 1U << (index & 31); }
    void set(int index, bool value) { assign_in_row(index & ~31, 1U << (index & 31), value); }
    /// Gives that value to the cells of a row that have a bit in `cells`.
    void assign_in_row(int first, u32 cells, bool value) {
        if (value) return set_in_row(first, cells);
        if (!empty()) rows_[first >> 5] &= ~cells;
    }
    /// A bit for each cell of the row along x that begins at `first`.
    void set_in_row(int first, u32 bits) { row(first >> 5) |= bits; }
    /// The box lies within one section.
    void set(const CellBox& box) {
        const auto bits = static_cast<u32>(((u64{1} << box.size().x) - 1) << (box.min.x & 31));
        for (const Cell start : CellBox{box.min, {box.min.x, box.max.y, box.max.z}}) {
            row(index_in<Sections>(start) >> 5) |= bits;
        }
    }

    /// Keeps its memory.
    void clear() {
        for (; layers_ != 0; layers_ &= layers_ - 1) std::fill_n(&rows_[std::countr_zero(layers_) * 32], 32, 0U);
    }

    /// In rising order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (u32 left = layers(); left != 0; left &= left - 1) {
            const int first = std::countr_zero(left) * 32;
            u32 used = 0;
            for (int z = 0; z < 32; ++z) used |= (rows_[first + z] != 0 ? 1U : 0U) << z;
            for (; used != 0; used &= used - 1) {
                const int at = first + std::countr_zero(used);
                for (u32 rest = rows_[at]; rest != 0; rest &= rest - 1) visit(at * 32 + std::countr_zero(rest));
            }
        }
    }

    void write(ByteWriter& out) const {
        out.put<u8>(empty() ? 0 : 1);
        if (!empty()) out.put_array(std::span<const u32>(rows_));
    }
    void read(ByteReader& in) {
        rows_.assign(in.get<u8>() != 0 ? row_count : 0, 0);
        in.get_array(std::span<u32>(rows_));
        layers_ = rows_.empty() ? 0 : ~0U;
    }

private:
    static constexpr size_t row_count = Sections::cell_count / 32;

    u32& row(int at) {
        if (rows_.empty()) rows_.resize(row_count);
        layers_ |= 1U << (at >> 5);
        return rows_[at];
    }

    std::vector<u32> rows_;
    u32 layers_ = 0;
};

}  // namespace unmoor
