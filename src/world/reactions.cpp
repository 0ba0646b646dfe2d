#include "world/reactions.hpp"

#include <deque>
#include "world/access.hpp"
#include "world/behaviours.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/site.hpp"

namespace unmoor {

namespace {

/// The cells that touch one side of a box.
CellBox layer_beside(CellBox box, Face face) {
    const int axis = axis_of(face);
    box.min[axis] = box.max[axis] = is_positive(face) ? box.max[axis] + 1 : box.min[axis] - 1;
    return box;
}

bool may_react(const BlockState& state) {
    return !state.type->behaviours.empty() || state.geometry->support || !state.type->soil.empty() ||
           state.type->floats;
}

/// Whether the block changed.
Result<bool> react(Site& site, Face side, bool drops) {
    UNMOOR_LET(volume, readable(site.world, site.volume, CellBox::at(site.cell).grown(behaviour_reach)));
    const CellValue before = site.value();
    const StateId after = on_neighbour_change(*volume, site.cell, side);
    const bool changes = after != before.state && site.allows(Access::rule);
    if (changes) {
        if (after == StateId::air) drop_block(site, {.drops = drops});
        UNMOOR_TRY(write_edits(site.world, site.volume, {{site.cell, {after, before.fluid}}}, site.by));
    }
    on_neighbour_changed(site, side);
    return changes;
}

}  // namespace

Result<> react_around(World& world, VolumeId id, std::span<const CellBox> changed, const Agent& by, bool drops) {
    std::deque<CellBox> waiting(changed.begin(), changed.end());
    for (; !waiting.empty(); waiting.pop_front()) {
        for (const Face face : all_faces) {
            // A group is gone with its last solid block.
            if (!world.find_volume(id)) return {};
            const CellBox layer = layer_beside(waiting.front(), face).clipped(world.find_volume(id)->bounds());
            UNMOOR_LET(volume, readable(world, id, layer));
            const CellBlock cells = volume->copy(layer, CellBlock::Layers::blocks);
            size_t index = 0;
            for (const Cell cell : layer) {
                if (!may_react((*world.content)[cells.states[index++]]) || !world.find_volume(id)) continue;
                if (id == VolumeId::world && is_across_border(world, by, cell - offset_of(face), cell)) continue;
                Site site(world, id, cell, by);
                UNMOOR_LET(reacted, react(site, opposite(face), drops));
                if (reacted) waiting.push_back(CellBox::at(cell));
            }
        }
    }
    return {};
}

}  // namespace unmoor
