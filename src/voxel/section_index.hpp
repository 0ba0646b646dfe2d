#pragma once

#include <bit>

#include "base/cell.hpp"

// Stepping from cell to cell by `index_in<Sections>` alone, for loops that cannot afford coordinates.
namespace unmoor {

/// The bit position, within an index, of the coordinate along a face's axis.
constexpr int index_shift(Face face) {
    return axis_of(face) == 0 ? 0 : axis_of(face) == 1 ? 2 * Sections::shift : Sections::shift;
}

/// The difference in index to the next cell toward `face`, within one section.
constexpr int index_step(Face face) {
    return (is_positive(face) ? 1 : -1) * (1 << index_shift(face));
}

/// Whether the next cell that way lies in another section.
constexpr bool leaves_section(int index, Face face) {
    const int last = (Sections::side - 1) << index_shift(face);
    return (index & last) == (is_positive(face) ? last : 0);
}

/// The index of the next cell that way, in whichever section it lies.
constexpr int index_beside(int index, Face face) {
    return index + index_step(face) * (leaves_section(index, face) ? 1 - Sections::side : 1);
}

/// Whether any neighbour of a cell lies in another section.
constexpr bool is_on_border(int index) {
    const auto at_end = [](int along) { return ((along + 1) & (Sections::side - 2)) == 0; };
    return at_end(index) || at_end(index >> Sections::shift) || at_end(index >> (2 * Sections::shift));
}

/// A box around some cells of one section.
class SectionExtent {
public:
    void add(int index) {
        constexpr int mask = Sections::side - 1;
        x_ |= 1U << (index & mask);
        z_ |= 1U << ((index >> Sections::shift) & mask);
        y_ |= 1U << (index >> (2 * Sections::shift));
    }
    bool empty() const { return x_ == 0; }
    /// The extent must not be empty.
    CellBox box(SectionPos pos) const {
        const CellBox all = cells_of(pos);
        return {all.min + Int3(std::countr_zero(x_), std::countr_zero(y_), std::countr_zero(z_)),
                all.max - Int3(std::countl_zero(x_), std::countl_zero(y_), std::countl_zero(z_))};
    }

private:
    u32 x_ = 0;
    u32 y_ = 0;
    u32 z_ = 0;
};

/// Calls `visit(index, across)` for each cell on a face of a section, with the index of its neighbour in the next one.
template <class Visit>
void for_each_on_face(Face face, Visit visit) {
    const int first = is_positive(face) ? (Sections::side - 1) * index_step(face) : 0;
    const int across = -(Sections::side - 1) * index_step(face);
    const int row_step = index_step(axis_of(face) == 1 ? Face::south : Face::up);
    const int cell_step = index_step(axis_of(face) == 0 ? Face::south : Face::east);
    for (int cell = 0; cell < Sections::side * Sections::side; ++cell) {
        const int index = first + (cell >> Sections::shift) * row_step + (cell & (Sections::side - 1)) * cell_step;
        visit(index, index + across);
    }
}

}  // namespace unmoor
