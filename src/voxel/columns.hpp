#pragma once

#include <set>
#include <unordered_map>

#include "voxel/column.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor {

/// The summaries of the columns that have a section loaded. They are shared with workers until written.
class Columns {
public:
    /// Null if it is not loaded.
    const Column* find(ColumnPos pos) const;
    std::shared_ptr<const Column> share(ColumnPos pos) const;
    /// `is_changed` says that it differs from what is saved.
    void insert(ColumnPos pos, std::shared_ptr<Column> column, bool is_changed = false);
    void erase(ColumnPos pos);
    /// The columns that have changed since the last call.
    std::set<ColumnPos> take_changed() { return std::exchange(changed_, {}); }
    bool is_changed(ColumnPos pos) const { return changed_.contains(pos); }

    void mark_edited(SectionPos section);
    /// Sorted.
    std::vector<ColumnPos> positions() const;

    /// Brings the summaries up to date with the loaded cells of `box`, which have just changed or arrived.
    /// Appends to `shifted` a box for each line's run of cells that has gained or lost sight of the sky.
    void update(const WorldVolume& world, const CellBox& box, std::vector<CellBox>& shifted);
    /// The same for some cells of a section. A run that is just one of those cells is left out.
    void update(const WorldVolume& world, SectionPos pos, std::span<const u16> cells, std::vector<CellBox>& shifted);

private:
    std::unordered_map<ColumnPos, std::shared_ptr<Column>, GridPointHash> columns_;
    std::set<ColumnPos> changed_;
};

}  // namespace unmoor
