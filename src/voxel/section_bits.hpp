#pragma once

#include <bit>
#include <vector>

#include "base/bytes.hpp"
#include "base/cell.hpp"

namespace unmoor {

/// A bit for each cell of a section. It takes no memory while none is set.
class SectionBits {
public:
    bool empty() const { return rows_.empty(); }
    bool test(int index) const { return !empty() && ((rows_[index >> 5] >> (index & 31)) & 1U) != 0; }
    void set(int index) { row(index >> 5) |= 1U << (index & 31); }
    /// The box lies within one section.
    void set(const CellBox& box) {
        const auto bits = static_cast<u32>(((u64{1} << box.size().x) - 1) << (box.min.x & 31));
        for (const Cell start : CellBox{box.min, {box.min.x, box.max.y, box.max.z}}) {
            row(index_in<Sections>(start) >> 5) |= bits;
        }
    }

    /// In rising order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (int at = 0; at < std::ssize(rows_); ++at) {
            for (u32 rest = rows_[at]; rest != 0; rest &= rest - 1) visit(at * 32 + std::countr_zero(rest));
        }
    }

    void write(ByteWriter& out) const {
        out.put<u8>(empty() ? 0 : 1);
        out.put_array(std::span<const u32>(rows_));
    }
    void read(ByteReader& in) {
        rows_.assign(in.get<u8>() != 0 ? row_count : 0, 0);
        in.get_array(std::span<u32>(rows_));
    }

private:
    static constexpr size_t row_count = Sections::cell_count / 32;

    u32& row(int at) {
        if (empty()) rows_.resize(row_count);
        return rows_[at];
    }

    std::vector<u32> rows_;
};

}  // namespace unmoor
