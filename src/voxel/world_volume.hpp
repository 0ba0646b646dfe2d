#pragma once

#include <unordered_map>

#include "voxel/section.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// The loaded sections of the world. Sections are shared with snapshots until one side writes.
class WorldVolume final : public Volume {
public:
    using Volume::Volume;

    CellBox bounds() const override { return world_limits; }
    bool loaded(const CellBox& box) const override;
    StateId block(Cell cell) const override;
    Fluid fluid(Cell cell) const override;
    Light light(Cell cell) const override;
    Vec3 river(Cell cell) const override;
    std::vector<Cell> flames_in(const CellBox& box) const override;
    const BlockData* data(Cell cell) const override;
    std::vector<Cell> cells_with_data(const CellBox& box) const override;
    CellBlock copy(const CellBox& box, CellBlock::Layers layers) const override;
    std::shared_ptr<const Volume> snapshot(const CellBox& box) const override;
    void set(Cell cell, CellValue value) override;
    void fill(const CellBox& box, CellValue value) override;
    void set_data(Cell cell, BlockData data) override;

    /// Null if it is not loaded.
    const Section* find(SectionPos pos) const;
    /// Where a loaded section is held, to pass to `unshared`; else null. Stays valid until that section is erased.
    std::shared_ptr<Section>* slot(SectionPos pos);
    void insert(SectionPos pos, std::shared_ptr<Section> section) { sections_[pos] = std::move(section); }
    void erase(SectionPos pos) { sections_.erase(pos); }

    size_t section_count() const { return sections_.size(); }
    /// Sorted.
    std::vector<SectionPos> positions() const;

private:
    std::unordered_map<SectionPos, std::shared_ptr<Section>, GridPointHash> sections_;
};

/// The sections of the world that a box of cells touches.
inline SectionBox sections_touching(const CellBox& box) {
    return containing<Sections>(box.clipped(world_limits));
}

/// Copies the part of a section that lies in `out.box`, for the layers that `out` has.
void copy_section(const Section& section, SectionPos pos, CellBlock& out);

}  // namespace unmoor
