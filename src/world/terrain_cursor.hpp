#pragma once

#include "base/shared.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor {

/// Reads and writes many cells of the world, and looks a section up only when the next cell lies in another. While it
/// is in use, no section may be loaded, erased, shared, or written to in any other way.
class TerrainCursor {
public:
    explicit TerrainCursor(WorldVolume& terrain) : terrain_(terrain) {}

    /// A cell that is not loaded is air, and dry.
    StateId block(Cell cell) { return seek(cell) ? known_at_->section->block(index_in<Sections>(cell)) : StateId::air; }
    CellValue value(Cell cell) {
        return seek(cell) ? known_at_->section->value(index_in<Sections>(cell)) : CellValue();
    }
    /// It only stores, as `Volume::set` does.
    void set_fluid(Cell cell, Fluid fluid) {
        if (seek(cell)) writable().fluids.set(index_in<Sections>(cell), fluid);
    }
    void fill_fluid(const CellBox& box, Fluid fluid);

    /// The first x from that of `from` to `last` whose cell is, or is not, without block and fluid; else `last + 1`.
    int find_along_x(Cell from, int last, bool empty);
    /// The least x, down to `first`, from which all cells up to this empty one are empty.
    int start_of_empty_run(Cell cell, int first);
    /// Whether a box holds no fluid. Unlike `may_be_wet`, it looks at the cells.
    bool is_dry(const CellBox& box);

private:
    /// As `Section::empty_in_row`, for the row that the cell is in.
    u32 empty_row(Cell cell) {
        return seek(cell) ? known_at_->section->empty_in_row(index_in<Sections>({0, cell.y, cell.z})) : ~0U;
    }
    bool seek(Cell cell) {
        if (const SectionPos pos = containing<Sections>(cell); pos_ != pos) {
            pos_ = pos;
            known_at_ = &known_[static_cast<u32>(pos.x) % known_.size()];
            if (known_at_->pos != pos) *known_at_ = {pos, terrain_.find(pos)};
        }
        return known_at_->section != nullptr;
    }
    /// The section that was last sought, which is loaded.
    Section& writable() {
        if (!known_at_->edited) known_at_->section = known_at_->edited = terrain_.edit(pos_);
        return *known_at_->edited;
    }

    WorldVolume& terrain_;
    /// A section that holds no cell.
    static constexpr SectionPos nowhere{INT32_MAX, 0, 0};
    SectionPos pos_ = nowhere;
    /// The latest at each x, so that going along rows looks none up twice.
    struct Known {
        SectionPos pos = nowhere;
        const Section* section = nullptr;
        /// Null until it has been written to.
        Section* edited = nullptr;
    };
    std::array<Known, 32> known_{};
    Known* known_at_ = known_.data();
};

}  // namespace unmoor
