#pragma once

#include "base/shared.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor {

/// Reads and writes many cells of the world, and looks a section up only when the next cell lies in another. No
/// section may be loaded or erased while it is in use.
class TerrainCursor {
public:
    explicit TerrainCursor(WorldVolume& terrain) : terrain_(terrain) {}

    /// A cell that is not loaded is air, and dry.
    StateId block(Cell cell) { return seek(cell) ? (*slot_)->block(index_in<Sections>(cell)) : StateId::air; }
    CellValue value(Cell cell) { return seek(cell) ? (*slot_)->value(index_in<Sections>(cell)) : CellValue(); }
    /// It only stores, as `Volume::set` does.
    void set_fluid(Cell cell, Fluid fluid) {
        if (seek(cell)) unshared(*slot_).fluids.set(index_in<Sections>(cell), fluid);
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
        return seek(cell) ? (*slot_)->empty_in_row(index_in<Sections>({0, cell.y, cell.z})) : ~0U;
    }
    bool seek(Cell cell) {
        if (const SectionPos pos = containing<Sections>(cell); pos_ != pos) {
            pos_ = pos;
            slot_ = terrain_.slot(pos);
        }
        return slot_ != nullptr;
    }

    WorldVolume& terrain_;
    /// At first, a section that holds no cell.
    SectionPos pos_{INT32_MAX, 0, 0};
    std::shared_ptr<Section>* slot_ = nullptr;
};

}  // namespace unmoor
