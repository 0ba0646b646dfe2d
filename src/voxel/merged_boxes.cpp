#include "voxel/merged_boxes.hpp"

namespace unmoor {

std::vector<GridBounds> merged_boxes(const Volume& volume, const CellBox& box) {
    return merged_boxes(volume.content(), volume.copy(box, CellBlock::Layers::solids));
}

std::vector<GridBounds> merged_boxes(const Content& content, const CellBlock& cells) {
    const CellBox& box = cells.box;
    // For each cell, a bit for each of its first 32 boxes that is part of a merged one.
    std::vector<u32> used(cells.states.size());

    // Takes the box of that rank from every cell of a sheet, if all have the same one and it is still free.
    const auto claim = [&](const CellBox& sheet, size_t rank, const BlockBox& wanted) {
        if (!box.contains(sheet) || rank >= 32) return false;
        for (const Cell cell : sheet) {
            const int index = cells.index(cell);
            const std::vector<BlockBox>& own = content[cells.states[index]].geometry->collision;
            if (rank >= own.size() || ((used[index] >> rank) & 1U) != 0 || own[rank] != wanted) return false;
        }
        for (const Cell cell : sheet) used[cells.index(cell)] |= 1U << rank;
        return true;
    };

    std::vector<GridBounds> merged;
    int index = -1;
    for (const Cell cell : box) {
        const std::vector<BlockBox>& own = content[cells.states[++index]].geometry->collision;
        for (size_t rank = 0; rank < own.size(); ++rank) {
            if (rank < 32 && ((used[index] >> rank) & 1U) != 0) continue;
            CellBox run = CellBox::at(cell);
            for (const int axis : {0, 2, 1}) {
                if (own[rank].min[axis] != 0.0F || own[rank].max[axis] != 1.0F) continue;
                CellBox sheet = run;
                for (sheet.min[axis] = ++sheet.max[axis]; claim(sheet, rank, own[rank]);
                     sheet.min[axis] = ++sheet.max[axis]) {
                    ++run.max[axis];
                }
            }
            merged.push_back({own[rank].at(run.min).min, own[rank].at(run.max).max});
        }
    }
    return merged;
}

}  // namespace unmoor
