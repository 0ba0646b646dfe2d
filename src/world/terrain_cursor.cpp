#include "world/terrain_cursor.hpp"

namespace unmoor {
namespace {

constexpr int last_in_row = Sections::side - 1;

/// The first cell of each of a box's rows along x.
CellBox row_starts(const CellBox& box) {
    return {box.min, {box.min.x, box.max.y, box.max.z}};
}

}  // namespace

void TerrainCursor::fill_fluid(const CellBox& box, Fluid fluid) {
    for (const SectionPos pos : sections_touching(box)) {
        const CellBox part = box.clipped(cells_of(pos));
        if (!seek(part.min)) continue;
        FluidLayer& fluids = writable().fluids;
        for (const Cell start : row_starts(part)) fluids.fill_run(index_in<Sections>(start), part.size().x, fluid);
    }
}

int TerrainCursor::find_along_x(Cell from, int last, bool empty) {
    for (; from.x <= last; from.x = (from.x | last_in_row) + 1) {
        const u32 row = empty_row(from);
        const u32 wanted = (empty ? row : ~row) >> (from.x & last_in_row);
        if (wanted != 0) return std::min(from.x + std::countr_zero(wanted), last + 1);
    }
    return last + 1;
}

int TerrainCursor::start_of_empty_run(Cell cell, int first) {
    for (; cell.x >= first; cell.x = (cell.x & ~last_in_row) - 1) {
        const u32 filled = ~empty_row(cell) << (last_in_row - (cell.x & last_in_row));
        if (filled != 0) return std::max(cell.x - std::countl_zero(filled) + 1, first);
    }
    return first;
}

bool TerrainCursor::is_dry(const CellBox& box) {
    for (const SectionPos pos : sections_touching(box)) {
        const CellBox part = box.clipped(cells_of(pos));
        if (!seek(part.min) || known_at_->section->fluids.dry()) continue;
        const u32 inside = ~0U >> (Sections::side - part.size().x) << (part.min.x & last_in_row);
        for (const Cell start : row_starts(part)) {
            if ((~known_at_->section->dry_in_row(index_in<Sections>({0, start.y, start.z})) & inside) != 0) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace unmoor
