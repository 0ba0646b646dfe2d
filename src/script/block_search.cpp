#include "script/block_search.hpp"

namespace unmoor::lua {

i64 search_blocks(const World& world, VolumeId volume, const CellBox& box, const std::vector<bool>& wanted,
                  const std::function<bool(Cell, StateId)>& visit) {
    const Content& content = *world.content;
    const Volume& cells = *world.find_volume(volume);
    const Group* group = world.find_group(volume);
    const auto is_wanted = [&](const BlockState& state) -> bool { return wanted[raw(state.block)]; };
    const bool wants_air = wanted[raw(BlockId::air)];
    const CellBox inside = group && wants_air ? box : box.clipped(cells.bounds());
    if (inside.empty()) return 0;
    i64 cells_read = 0;
    const auto search = [&](const CellBox& part) {
        const CellBlock copy = cells.copy(part, CellBlock::Layers::blocks);
        cells_read += part.count();
        size_t index = 0;
        for (const Cell cell : part) {
            const StateId state = copy.states[index++];
            if (is_wanted(content[state]) && !visit(cell, state)) return false;
        }
        return true;
    };
    if (group && !wants_air) {
        for (size_t slot = 0; slot < group->grid.brick_count(); ++slot) {
            const Brick& brick = group->grid.brick(slot);
            const CellBox part = inside.clipped(cells_of(brick.pos));
            if (!part.empty() && may_hold(content, brick.states, is_wanted) && !search(part)) break;
        }
        return cells_read + static_cast<i64>(group->grid.brick_count());
    }
    for (const SectionPos pos : containing<Sections>(inside)) {
        const Section* section = group ? nullptr : world.terrain.find(pos);
        if (!group && (!section || !may_hold(content, section->blocks, is_wanted))) continue;
        if (!search(inside.clipped(cells_of(pos)))) break;
    }
    return cells_read;
}

}  // namespace unmoor::lua
