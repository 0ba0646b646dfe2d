#pragma once

#include <set>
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
    /// Null if it is not loaded. While it is shared, a write to the section makes another.
    std::shared_ptr<const Section> share(SectionPos pos) const;
    /// A loaded section to write to, which counts as changed from now on; else null. The pointer holds until the
    /// section is next shared or erased.
    Section* edit(SectionPos pos);
    /// Where a loaded section is held, for writing its light through `unshared`, which is no change; else null.
    std::shared_ptr<Section>* light_slot(SectionPos pos);
    /// Keeps the cell's fluid.
    void set_block(Cell cell, StateId state);
    bool is_built(Cell cell) const;
    /// `is_changed` says that it differs from what is saved.
    void insert(SectionPos pos, std::shared_ptr<Section> section, bool is_changed = false);
    void erase(SectionPos pos);
    /// The sections that have been written to since the last call.
    std::set<SectionPos> take_changed();
    bool is_changed(SectionPos pos) const { return changed_.contains(pos); }

    size_t section_count() const { return sections_.size(); }
    /// Sorted.
    std::vector<SectionPos> positions() const;

private:
    struct Entry {
        std::shared_ptr<Section> section;
        /// It is in `changed_`.
        bool is_changed = false;
    };

    std::unordered_map<SectionPos, Entry, GridPointHash> sections_;
    std::set<SectionPos> changed_;
};

/// The sections of the world that a box of cells touches.
inline SectionBox sections_touching(const CellBox& box) {
    return containing<Sections>(box.clipped(world_limits));
}

/// Copies the part of a section that lies in `out.box`, for the layers that `out` has.
void copy_section(const Section& section, SectionPos pos, CellBlock& out);

}  // namespace unmoor
