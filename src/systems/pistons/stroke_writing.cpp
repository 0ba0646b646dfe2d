#include "systems/pistons/stroke.hpp"
#include "voxel/tying.hpp"
#include "world/block_ticks.hpp"
#include "world/circuit_events.hpp"
#include "world/cut_off.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/effects.hpp"
#include "world/events.hpp"

namespace unmoor {
namespace {

/// What a cell is to hold after a stroke.
struct StrokeCell {
    StateId state = StateId::air;
    BlockData data;
    bool is_built = true;
};

std::map<Cell, StrokeCell> cells_after_strokes(std::span<const Stroke* const> strokes) {
    std::map<Cell, StrokeCell> after;
    for (const Stroke* stroke : strokes) {
        if (!stroke->extends && has_piston_head(stroke->piston)) after[stroke->head()] = {};
        for (const Cell cell : stroke->moved) after[cell] = {};
    }
    for (const Stroke* stroke : strokes) {
        const Site& piston = stroke->piston;
        const Volume& volume = *piston.find_volume();
        const auto copy_of = [&](Cell cell, StateId state) {
            return StrokeCell{state, volume.data(cell) ? *volume.data(cell) : BlockData(),
                              piston.volume != VolumeId::world || piston.world.terrain.is_built(cell)};
        };
        for (const Cell cell : stroke->moved) after[cell + offset_of(stroke->way)] = copy_of(cell, volume.block(cell));
        if (stroke->extends) after[stroke->head()] = {head_for_piston(piston)};
        after[piston.cell] = copy_of(
            piston.cell, changed(piston.content(), piston.state(), "extended", stroke->extends ? "true" : "false"));
    }
    return after;
}

/// Has open screens and the tables of scripts follow their blocks. Those in front go first, to make room.
void announce_moved_blocks(const Site& piston, Face way, std::vector<Cell> cells) {
    std::ranges::sort(cells, {}, [&](Cell cell) {
        return std::pair(is_positive(way) ? -cell[axis_of(way)] : cell[axis_of(way)], cell);
    });
    const Relocation move{piston.volume, piston.volume, {WorldPos(Vec3(offset_of(way)))}};
    for (const Cell cell : cells) {
        const std::function<bool(Cell)> takes = [cell](Cell each) { return each == cell; };
        piston.world.emit(BlocksRelocated{move, takes});
    }
}

}  // namespace

StateId head_for_piston(const Site& piston) {
    const Content& content = piston.content();
    const Result<CellValue> head = content.role_block("piston_head");
    const bool sticks = piston.type().figures.find("sticks")->second > 0.0;
    return changed(content, changed(content, head ? head->state : StateId::air, "facing", piston.property("facing")),
                   "type", sticks ? "sticky" : "normal");
}

CellEdits write_strokes(std::span<const Stroke* const> strokes) {
    const Site& piston = strokes.front()->piston;
    World& world = piston.world;
    std::set<Cell> moved;
    std::set<Cell> broken;
    for (const Stroke* stroke : strokes) {
        moved.insert(stroke->moved.begin(), stroke->moved.end());
        for (const Cell cell : stroke->broken) {
            if (!broken.insert(cell).second) continue;
            Site block = stroke->piston.at(cell);
            drop_block(block, {});
            make_block_effect(block, Sound::What::broken);
        }
    }
    // The cells are written here and not by `write_edits`, so that each block has its data before anything hears of it.
    Group* group = world.find_group(piston.volume);
    Volume& volume = group ? static_cast<Volume&>(group->grid) : world.terrain;
    CellEdits edits;
    std::vector<Cell> cells;
    for (auto& [cell, after] : cells_after_strokes(strokes)) {
        const bool displaces = group || piston.content()[after.state].geometry->model_is_cube;
        const CellValue value{after.state, displaces ? Fluid() : volume.fluid(cell)};
        if (group) {
            note_edit(*group, cell, after.state);
            world.emit(CellsOverwritten{*group, CellBox::at(cell)});
        } else if (after.state != StateId::air) {
            world.terrain.edit(containing<Sections>(cell))->built.set(index_in<Sections>(cell), after.is_built);
        }
        volume.set(cell, value);
        if (after.state != StateId::air) volume.set_data(cell, std::move(after.data));
        edits.push_back({cell, value});
        cells.push_back(cell);
    }
    for (const Cell cell : cells) {
        if (volume.data(cell)) resume_scheduled_ticks(world, piston.volume, CellBox::at(cell));
    }
    announce_moved_blocks(piston, strokes.front()->way, {moved.begin(), moved.end()});
    cells_changed(world, piston.volume, cells);
    std::vector<Cell> arrived;
    arrived.reserve(moved.size());
    for (const Cell cell : moved) arrived.push_back(cell + offset_of(strokes.front()->way));
    world.emit(BlocksPushed{piston.volume, arrived});
    if (group) {
        // As in the world, what the stroke has parted from the rest stays where it is.
        tie_added(group->grid, std::exchange(group->added, {}));
        std::vector<Cell> parted;
        for (const Part& part : loosened(group->grid, group->removed)) {
            parted.insert(parted.end(), part.cells.begin(), part.cells.end());
        }
        tie_added(group->grid, parted);
    }
    return edits;
}

void follow_strokes(const Site& piston, const CellEdits& edits) {
    if (!piston.find_volume()) return;
    std::ignore = follow_edits(piston.world, piston.volume, edits, {piston.by});
    // A moved block also has new neighbours that have not changed, to join or to lose its support by.
    for (const CellEdit& edit : edits) {
        Site block = piston.at(edit.cell);
        for (const Face side : all_faces) {
            if (block.state() == StateId::air) break;
            const StateId fitted = on_neighbour_change(*block.find_volume(), block.cell, side);
            if (fitted == StateId::air) {
                std::ignore = destroy_block(block);
            } else {
                block.set(fitted);
            }
        }
    }
}

}  // namespace unmoor
