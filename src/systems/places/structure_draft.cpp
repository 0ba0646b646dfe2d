#include "systems/places/structure_draft.hpp"

namespace unmoor {

const DraftCell* CellDraft::find(Cell cell) const {
    const auto found = bricks_.find(containing<Bricks>(cell));
    if (found == bricks_.end()) return nullptr;
    const DraftCell& drafted = found->second.cells[index_in<Bricks>(cell)];
    return drafted.is_drawn() ? &drafted : nullptr;
}

DraftCell& CellDraft::at(Cell cell) {
    Brick& brick = bricks_[containing<Bricks>(cell)];
    if (!brick.bounds.contains(cell)) brick.bounds = brick.bounds.joined(CellBox::at(cell));
    return brick.cells[index_in<Bricks>(cell)];
}

StateId CellDraft::block(Cell cell) const {
    const DraftCell* drafted = find(cell);
    return drafted ? drafted->state : StateId::air;
}

bool CellDraft::touches(const CellBox& box) const {
    for (const BrickPos pos : containing<Bricks>(box)) {
        const auto found = bricks_.find(pos);
        if (found != bricks_.end() && found->second.bounds.overlaps(box)) return true;
    }
    return false;
}

CellBox CellDraft::bounds() const {
    CellBox box;
    for (const auto& [pos, brick] : bricks_) box = box.joined(brick.bounds);
    return box;
}

}  // namespace unmoor
