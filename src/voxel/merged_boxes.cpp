#include "voxel/merged_boxes.hpp"

#include <cstring>

namespace unmoor {

std::vector<GridBounds> merged_boxes(const Volume& volume, const CellBox& box) {
    return merged_boxes(volume.content(), volume.copy(box, CellBlock::Layers::solids));
}

std::vector<GridBounds> merged_boxes(const Content& content, const CellBlock& cells) {
    const CellBox& box = cells.box;
    if (cells.states.empty()) return {};
    const bool is_uniform =
        std::memcmp(cells.states.data(), cells.states.data() + 1, (cells.states.size() - 1) * sizeof(StateId)) == 0;
    const Geometry& first = *content[cells.states[0]].geometry;
    if (is_uniform && first.collision.empty()) return {};
    if (is_uniform && first.collision_is_cube && first.collision.size() == 1) return {bounds_of(box)};
    // For each cell, a bit for each of its first 32 boxes that is part of a merged one.
    std::vector<u32> used(cells.states.size());

    // Takes the box of that rank from every cell of a sheet, if all have the same one and it is still free.
    const auto claim = [&](const CellBox& sheet, size_t rank, StateId state) {
        if (!box.contains(sheet) || rank >= 32) return false;
        const BlockBox& wanted = content[state].geometry->collision[rank];
        const CellBox rows{sheet.min, {sheet.min.x, sheet.max.y, sheet.max.z}};
        const int length = sheet.size().x;
        for (const Cell row : rows) {
            for (int index = cells.index(row), end = index + length; index < end; ++index) {
                if (((used[index] >> rank) & 1U) != 0) return false;
                if (cells.states[index] == state) continue;
                const std::vector<BlockBox>& own = content[cells.states[index]].geometry->collision;
                if (rank >= own.size() || own[rank] != wanted) return false;
            }
        }
        for (const Cell row : rows) {
            for (u32& bits : std::span(used).subspan(cells.index(row), length)) bits |= 1U << rank;
        }
        return true;
    };

    std::vector<GridBounds> merged;
    const Int3 strides = cells.strides();
    for (int index = 0; index < std::ssize(cells.states); ++index) {
        const StateId state = cells.states[index];
        if (state == StateId::air) continue;
        const std::vector<BlockBox>& own = content[state].geometry->collision;
        for (size_t rank = 0; rank < own.size(); ++rank) {
            if (rank < 32 && ((used[index] >> rank) & 1U) != 0) continue;
            CellBox run =
                CellBox::at(box.min + Int3(index % strides.z, index / strides.y, index % strides.y / strides.z));
            for (const int axis : {0, 2, 1}) {
                if (own[rank].min[axis] != 0.0F || own[rank].max[axis] != 1.0F) continue;
                CellBox sheet = run;
                for (sheet.min[axis] = ++sheet.max[axis]; claim(sheet, rank, state);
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
