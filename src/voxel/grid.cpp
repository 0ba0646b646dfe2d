#include "voxel/grid.hpp"

#include "base/shared.hpp"
#include "voxel/grid_light.hpp"

namespace unmoor {

StateId Grid::block(Cell cell) const {
    if (!bounds_.contains(cell)) return StateId::air;
    const auto found = slots_.find(containing<Bricks>(cell));
    return found == slots_.end() ? StateId::air : bricks_[found->second]->block(index_in<Bricks>(cell));
}

Light Grid::light(Cell cell) const {
    return copy(CellBox::at(cell), CellBlock::Layers::all).lights[0];
}

const BlockData* Grid::data(Cell cell) const {
    const auto found = slots_.find(containing<Bricks>(cell));
    return found == slots_.end() ? nullptr : find_data(bricks_[found->second]->data, index_in<Bricks>(cell));
}

std::vector<Cell> Grid::cells_with_data(const CellBox& box) const {
    std::vector<Cell> cells;
    for (const u32 slot : slots_in(box)) {
        for (const auto& [spot, kept] : bricks_[slot]->data) {
            if (const Cell cell = cell_at(bricks_[slot]->pos, spot); box.contains(cell)) cells.push_back(cell);
        }
    }
    return cells;
}

void Grid::set_data(Cell cell, BlockData data) {
    if (block(cell) == StateId::air) return;
    store_data(unshared(bricks_[slots_.at(containing<Bricks>(cell))]).data, index_in<Bricks>(cell), std::move(data));
}

CellBlock Grid::copy(const CellBox& box, CellBlock::Layers layers) const {
    CellBlock out(box, layers);
    for (const u32 slot : slots_in(box)) {
        const Brick& each = *bricks_[slot];
        each.live.for_each([&](int spot) {
            const Cell cell = cell_at(each.pos, spot);
            if (box.contains(cell)) out.states[out.index(cell)] = each.block(spot);
        });
    }
    if (layers == CellBlock::Layers::all) light_grid(*this, out);
    return out;
}

std::shared_ptr<const Volume> Grid::snapshot(const CellBox& /*box*/) const {
    // Any brick may cast a shadow into the box.
    return std::make_shared<Grid>(*this);
}

void Grid::set(Cell cell, CellValue value) {
    fill(CellBox::at(cell), value);
}

void Grid::fill(const CellBox& box, CellValue value) {
    if (value.state == StateId::air) {
        for (const u32 slot : slots_in(box)) {
            Brick& each = unshared(bricks_[slot]);
            for (const Cell cell : box.clipped(cells_of(each.pos))) set_spot(each, cell, value.state);
        }
        return;
    }
    UNMOOR_ASSERT(limits.contains(box));
    for (const BrickPos pos : containing<Bricks>(box)) {
        const auto [found, added] = slots_.try_emplace(pos, static_cast<u32>(bricks_.size()));
        if (added) {
            bricks_.push_back(std::make_shared<Brick>(Brick{.pos = pos}));
            bricks_.back()->states.fill(raw(value.state));
        }
        Brick& each = unshared(bricks_[found->second]);
        for (const Cell cell : box.clipped(cells_of(pos))) set_spot(each, cell, value.state);
    }
    bounds_ = bounds_.joined(box);
}

void Grid::set_spot(Brick& brick, Cell cell, StateId state) {
    const int spot = index_in<Bricks>(cell);
    const bool live = state != StateId::air;
    const bool collides = content()[state].collides();
    if (!brick.data.empty() && brick.live.test(spot) && content()[brick.block(spot)].block != content()[state].block) {
        brick.data.erase(static_cast<u16>(spot));
    }
    block_count_ += int{live} - int{brick.live.test(spot)};
    solid_count_ += int{collides} - int{brick.collides.test(spot)};
    brick.live.set(spot, live);
    brick.collides.set(spot, collides);
    if (live) brick.states.set(spot, raw(state));
}

std::vector<u32> Grid::slots_in(const CellBox& box) const {
    const GridBox<Bricks> range = containing<Bricks>(box.clipped(bounds_));
    std::vector<u32> found;
    if (range.count() > std::ssize(bricks_)) {
        for (u32 slot = 0; slot < bricks_.size(); ++slot) {
            if (range.contains(bricks_[slot]->pos)) found.push_back(slot);
        }
        return found;
    }
    for (const BrickPos pos : range) {
        if (const auto entry = slots_.find(pos); entry != slots_.end()) found.push_back(entry->second);
    }
    std::ranges::sort(found);
    return found;
}

bool Grid::add_brick(Brick brick) {
    if (!containing<Bricks>(limits).contains(brick.pos)) return false;
    if (!slots_.emplace(brick.pos, static_cast<u32>(bricks_.size())).second) return false;
    const BrickMask live = std::exchange(brick.live, {});
    brick.collides = {};
    live.for_each([&](int spot) {
        const Cell cell = cell_at(brick.pos, spot);
        set_spot(brick, cell, static_cast<StateId>(brick.states.get(spot)));
        bounds_ = bounds_.joined(CellBox::at(cell));
    });
    bricks_.push_back(std::make_shared<Brick>(std::move(brick)));
    return true;
}

}  // namespace unmoor
