#pragma once

#include <unordered_map>

#include "voxel/brick_mask.hpp"

// Describing a set of cells of any shape by boxes, at a cost that follows the cells and not their bounds.
namespace unmoor {

/// Appends boxes that hold just the cells of a patch, each of them once.
void add_boxes_of(BrickPatch patch, std::vector<CellBox>& boxes);

/// At most `limit` boxes that hold just those cells, or if that takes more, coarser ones that hold other cells too.
std::vector<CellBox> boxes_around(std::span<const Cell> cells, size_t limit);

/// Gathers where a large edit has changed the world, for `terrain_cells_changed`.
class ChangedCells {
public:
    void add(const CellBox& box);
    /// It is quickest if cells of one brick come together.
    void add(Cell cell) { add_to(containing<Bricks>(cell), CellBox::at(cell)); }

    /// Boxes that hold all that was added and little else, in a fixed order.
    std::vector<CellBox> boxes() const;

private:
    void add_to(BrickPos pos, const CellBox& part) {
        if (!last_ || pos != last_pos_) std::tie(last_, last_pos_) = std::pair(&bricks_[pos], pos);
        *last_ = last_->joined(part);
    }

    std::unordered_map<BrickPos, CellBox, GridPointHash> bricks_;
    CellBox* last_ = nullptr;
    BrickPos last_pos_;
};

}  // namespace unmoor
