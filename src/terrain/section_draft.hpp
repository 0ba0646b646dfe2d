#pragma once

#include "terrain/flora.hpp"

namespace unmoor {

/// The cells of one section while it is being made, as plain arrays.
struct SectionDraft {
    /// The masks cover this many cells under and over the section, so that each side of a border sees the same.
    static constexpr int apron = Lattice::side;
    static constexpr u64 own_cells = u64{0xffffffff} << apron;

    const Geography& geography;
    const Lines& lines;
    const CellBox box;
    /// By line, with a bit for each cell from `apron` under the section.
    std::array<u64, Column::line_count> solid{};
    std::array<u64, Column::line_count> hollow{};
    std::vector<u16> states = std::vector<u16>(Sections::cell_count);
    /// Empty while it is all dry.
    std::vector<Fluid> fluids;

    int height_of(int bit) const { return box.min.y - apron + bit; }
    bool is_solid(int line, int y) const { return (solid[line] >> (y - height_of(0)) & 1U) != 0; }
    bool spans(int y) const { return y >= box.min.y && y <= box.max.y; }
    int index_of(int line, int y) const { return line + (y - box.min.y) * Column::line_count; }
    StateId block(int line, int y) const { return static_cast<StateId>(states[index_of(line, y)]); }
    /// `set` and `pour` ignore a height outside the section.
    void set(int line, int y, StateId state) {
        if (spans(y)) states[index_of(line, y)] = raw(state);
    }
    void pour(int line, int y, Fluid fluid) {
        if (!spans(y)) return;
        fluids.resize(Sections::cell_count);
        fluids[index_of(line, y)] = fluid;
    }
    /// Calls `visit(y)` for each bit of a mask, upward.
    template <class Visit>
    void for_each(u64 mask, Visit visit) const {
        for (; mask != 0; mask &= mask - 1) visit(height_of(std::countr_zero(mask)));
    }
};

// The steps that make a section, in their order. None changes the highest cell of the ground once it is laid.

/// Fills the `solid` and `hollow` masks.
void cut_caves(SectionDraft& draft);
/// Strata, each biome's rock and soil, water and lava.
void lay_ground(SectionDraft& draft);
void lay_ores(SectionDraft& draft);
/// Floors, pools, and what grows or hangs.
void furnish_caves(SectionDraft& draft);

}  // namespace unmoor
