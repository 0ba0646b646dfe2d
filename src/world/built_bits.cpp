#include "world/built_bits.hpp"

#include "voxel/same_ground.hpp"

namespace unmoor {

void note_built(const Content& content, Section& section, int index, StateId next, bool is_built) {
    if (next != StateId::air && !is_same_ground(content[section.block(index)], content[next])) {
        section.built.set(index, is_built);
    }
}

void note_built(const Content& content, Section& section, const CellBox& box, StateId next, bool is_built) {
    if (next == StateId::air) return;
    std::vector<u16> same;
    for (const u16 state : section.blocks.palette()) {
        if (is_same_ground(content[static_cast<StateId>(state)], content[next])) same.push_back(state);
    }
    const u32 inside = ~0U >> (Sections::side - box.size().x) << (box.min.x & (Sections::side - 1));
    for (const Cell start : CellBox{box.min, {box.min.x, box.max.y, box.max.z}}) {
        const int first = index_in<Sections>({0, start.y, start.z});
        u32 replaced = inside;
        for (const u16 state : same) replaced &= ~section.blocks.matches(first, state);
        if (replaced != 0) section.built.assign_in_row(first, replaced, is_built);
    }
}

}  // namespace unmoor
