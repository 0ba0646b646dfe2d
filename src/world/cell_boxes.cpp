#include "world/cell_boxes.hpp"

#include <map>
#include "world/players.hpp"

namespace unmoor {
namespace {

/// A section's changes stay apart by brick only while they come to no more cells than this.
constexpr i64 max_scattered_cells = 1024;
/// Joining across bricks is not tried on over this many times the boxes that are wanted.
constexpr size_t max_joining_gain = 4;

/// Joins the boxes that continue each other along an axis.
void join_along(int axis, std::vector<CellBox>& boxes) {
    const auto section_of = [axis](CellBox box) {
        box.min[axis] = box.max[axis] = 0;
        return std::pair(box.min, box.max);
    };
    std::ranges::sort(boxes, {}, [&](const CellBox& box) { return std::pair(section_of(box), box.min[axis]); });
    std::vector<CellBox> joined;
    for (const CellBox& box : boxes) {
        CellBox* const last = joined.empty() ? nullptr : &joined.back();
        if (last && last->max[axis] + 1 == box.min[axis] && section_of(*last) == section_of(box)) {
            last->max[axis] = box.max[axis];
        } else {
            joined.push_back(box);
        }
    }
    boxes = std::move(joined);
}

}  // namespace

void add_boxes_of(BrickPatch patch, std::vector<CellBox>& boxes) {
    auto& layers = patch.cells.words;
    for (int y = 0; y < Bricks::side; ++y) {
        while (layers[y] != 0) {
            const int first = std::countr_zero(layers[y]);
            Int3 size(std::min(std::countr_one(layers[y] >> first), Bricks::side - first % Bricks::side), 1, 1);
            u64 sheet = ((u64{1} << size.x) - 1) << first;
            for (u64 row = sheet << 8U; row != 0 && (layers[y] & row) == row; row <<= 8U, ++size.z) sheet |= row;
            while (y + size.y < Bricks::side && (layers[y + size.y] & sheet) == sheet) ++size.y;
            for (int rise = 0; rise < size.y; ++rise) layers[y + rise] &= ~sheet;
            const Cell corner = cell_at(patch.pos, y * 64 + first);
            boxes.push_back({corner, corner + (size - 1)});
        }
    }
}

std::vector<CellBox> boxes_around(std::span<const Cell> cells, size_t limit) {
    std::vector<BrickPatch> patches = patches_of(cells);
    for (int side = 1;; side *= 2) {
        std::vector<CellBox> boxes;
        for (const BrickPatch& patch : patches) {
            if (boxes.size() <= max_joining_gain * limit) add_boxes_of(patch, boxes);
        }
        if (boxes.size() <= max_joining_gain * limit) {
            for (const int axis : {2, 0, 1}) join_along(axis, boxes);
        }
        if (boxes.size() <= limit) {
            for (CellBox& box : boxes) {
                box = {Cell{} + (box.min - Cell{}) * side, Cell{} + ((box.max - Cell{} + 1) * side - 1)};
            }
            return boxes;
        }
        std::vector<Cell> halved;
        for (const BrickPatch& patch : patches) {
            patch.cells.for_each([&](int spot) {
                const Cell cell = cell_at(patch.pos, spot);
                halved.push_back({cell.x >> 1, cell.y >> 1, cell.z >> 1});
            });
        }
        patches = patches_of(halved);
    }
}

void ChangedCells::add(const CellBox& box) {
    for (const BrickPos pos : containing<Bricks>(box)) add_to(pos, box.clipped(cells_of(pos)));
}

std::vector<CellBox> ChangedCells::boxes() const {
    std::map<SectionPos, std::vector<CellBox>> sections;
    CellBox all;
    i64 cells = 0;
    for (const auto& [pos, box] : bricks_) {
        sections[containing<Sections>(box.min)].push_back(box);
        all = all.joined(box);
        cells += box.count();
    }
    if (!all.empty() && all.count() <= 2 * cells) return {all};
    std::vector<CellBox> boxes;
    for (auto& [pos, parts] : sections) {
        CellBox whole;
        i64 own = 0;
        for (const CellBox& part : parts) {
            whole = whole.joined(part);
            own += part.count();
        }
        if (own > max_scattered_cells || whole.count() <= 2 * own) parts = {whole};
        std::ranges::sort(parts, {}, &CellBox::min);
        boxes.insert(boxes.end(), parts.begin(), parts.end());
    }
    return boxes;
}

}  // namespace unmoor
