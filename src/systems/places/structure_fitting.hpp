#pragma once

#include "systems/places/structure_draft.hpp"
#include "world/loader.hpp"

// Laying a draft into the land, a column at a time. No column depends on another.
namespace unmoor {

/// The sections of one column, each copied from its source when it is first needed.
class FittedColumn {
public:
    FittedColumn(ColumnPos pos, std::function<Section(int section_y)> source) : pos_(pos), source_(std::move(source)) {}

    ColumnPos pos() const { return pos_; }
    /// The height is within the world.
    Section& section_at(int y);
    /// Null if it has not been needed.
    Section* find(Cell cell);
    /// Also takes away the cell's data.
    void set(Cell cell, CellValue value, bool is_built);

    /// By their y.
    std::map<int, std::shared_ptr<Section>> sections;
    /// Around the cells that have been set.
    CellBox changed;

private:
    ColumnPos pos_;
    std::function<Section(int)> source_;
};

/// The column without the trees that are in the draft's way.
std::unique_ptr<const ColumnPlan> plan_around(const Generator& generator, const StructureDraft& draft, ColumnPos pos);

/// Clears the ground, lays the foundation, and writes the draft's cells with the water that belongs in them.
void fit_structure(const Generator& generator, const StructureDraft& draft, FittedColumn& column);

/// Generates and lights all sections of a column that a draft changes; it has no parts if there are none. For any
/// thread.
LoadedColumn generate_with_structure(const Generator& generator, const StructureDraft& draft, ColumnPos pos);

}  // namespace unmoor
