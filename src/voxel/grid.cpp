#include "voxel/grid.hpp"

#include <algorithm>

#include "base/shared.hpp"
#include "voxel/grid_light.hpp"

namespace unmoor {

const Brick* Grid::find_brick(BrickPos pos) const {
    const auto found = slots_.find(pos);
    return found == slots_.end() ? nullptr : bricks_[found->second].get();
}

StateId Grid::block(Cell cell) const {
    const Brick* brick = bounds_.contains(cell) ? find_brick(containing<Bricks>(cell)) : nullptr;
    return brick ? brick->block(index_in<Bricks>(cell)) : StateId::air;
}

Fluid Grid::fluid(Cell cell) const {
    const Pool* pool = hold.pool_at(cell);
    if (!pool || !*pool) return {};
    const double filled = std::clamp((pose().rotation * (pool->surface - center_of(cell))).y + 0.5, 0.0, 1.0);
    return {pool->fluid, static_cast<int>(std::lround(filled * content()[pool->fluid].max_level))};
}

Light Grid::light(Cell cell) const {
    return copy(CellBox::at(cell), CellBlock::Layers::all).lights[0];
}

std::optional<Flame> Grid::flame(Cell cell) const {
    const auto found = flames.find(cell);
    return found == flames.end() ? Volume::flame(cell) : found->second;
}

std::vector<Cell> Grid::flames_in(const CellBox& box) const {
    std::vector<Cell> cells;
    for (auto each = flames.lower_bound(box.min); each != flames.end() && each->first <= box.max; ++each) {
        if (box.contains(each->first)) cells.push_back(each->first);
    }
    for (const u32 slot : slots_in(box)) {
        const Brick& each = *bricks_[slot];
        if (!may_hold(content(), each.states, is_fire)) continue;
        each.live.for_each([&](int spot) {
            if (const Cell cell = cell_at(each.pos, spot); box.contains(cell) && is_fire(content()[each.block(spot)])) {
                cells.push_back(cell);
            }
        });
    }
    return cells;
}

const BlockData* Grid::data(Cell cell) const {
    const Brick* brick = find_brick(containing<Bricks>(cell));
    return brick ? find_data(brick->data, index_in<Bricks>(cell)) : nullptr;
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
    if (block(cell) != StateId::air) {
        store_data(writable(containing<Bricks>(cell)).data, index_in<Bricks>(cell), std::move(data));
    }
}

CellBlock Grid::copy(const CellBox& box, CellBlock::Layers layers) const {
    using enum CellBlock::Layers;
    CellBlock out(box, layers);
    if (layers == obstacles && !traits().solid_to_entities) return out;
    for (const u32 slot : slots_in(box)) {
        const Brick& each = *bricks_[slot];
        const BrickMask wanted = layers == obstacles && traits().soft_stops_entities ? each.weighing()
                                 : layers == obstacles || layers == solids           ? each.solid()
                                                                                     : each.live;
        wanted.for_each([&](int spot) {
            const Cell cell = cell_at(each.pos, spot);
            if (box.contains(cell)) out.states[out.index(cell)] = each.block(spot);
        });
    }
    if (layers == blocks_and_fluids && hold.is_wet()) {
        for (const Cell cell : box.clipped(bounds_)) out.fluids[out.index(cell)] = fluid(cell);
    }
    if (layers == all) light_grid(*this, out);
    return out;
}

std::shared_ptr<const Volume> Grid::snapshot(const CellBox& /*box*/) const {
    // Any brick may cast a shadow into the box.
    return std::make_shared<Grid>(*this);
}

void Grid::set(Cell cell, CellValue value) {
    if (value.state != StateId::air) return put(cell, value.state, kind_for(cell, value.state));
    if (const auto found = slots_.find(containing<Bricks>(cell)); found != slots_.end()) {
        take_out(unshared(bricks_[found->second]), index_in<Bricks>(cell));
    }
}

void Grid::clear(const BrickPatch& patch) {
    if (const auto found = slots_.find(patch.pos); found != slots_.end()) {
        Brick& brick = unshared(bricks_[found->second]);
        patch.cells.for_each([&](int spot) { take_out(brick, spot); });
    }
}

void Grid::fill(const CellBox& box, CellValue value) {
    if (value.state == StateId::air) {
        for (const u32 slot : slots_in(box)) {
            Brick& each = unshared(bricks_[slot]);
            for (const Cell cell : box.clipped(cells_of(each.pos))) take_out(each, index_in<Bricks>(cell));
        }
        return;
    }
    UNMOOR_ASSERT(limits.contains(box));
    for (const BrickPos pos : containing<Bricks>(box)) {
        Brick& each = writable(pos, value.state);
        for (const Cell cell : box.clipped(cells_of(pos))) {
            put_in(each, index_in<Bricks>(cell), value.state, kind_for(&each, index_in<Bricks>(cell), value.state));
        }
    }
    bounds_ = bounds_.joined(box);
}

void Grid::put(Cell cell, StateId state, CellKind kind) {
    if (state == StateId::air) return set(cell, {});
    UNMOOR_ASSERT(limits.contains(cell));
    put_in(writable(containing<Bricks>(cell), state), index_in<Bricks>(cell), state, kind);
    bounds_ = bounds_.joined(CellBox::at(cell));
}

Brick& Grid::writable(BrickPos pos, StateId first_state) {
    const auto [found, added] = slots_.try_emplace(pos, static_cast<u32>(bricks_.size()));
    if (added) {
        bricks_.push_back(std::make_shared<Brick>(Brick{.pos = pos}));
        bricks_.back()->states.fill(raw(first_state));
    }
    return unshared(bricks_[found->second]);
}

void Grid::count(const Brick& brick, int spot, int sign) {
    if (!brick.live.test(spot)) return;
    block_count_ += sign;
    if (brick.kind(spot) == CellKind::soft) soft_count_ += sign;
    if (!brick.collides.test(spot)) return;
    solid_count_ += sign;
    if (content()[brick.block(spot)].collides()) colliding_count_ += sign;
}

void Grid::put_in(Brick& brick, int spot, StateId state, CellKind kind) {
    if (!brick.data.empty() && content()[brick.block(spot)].block != content()[state].block) {
        brick.data.erase(static_cast<u16>(spot));
    }
    count(brick, spot, -1);
    brick.present.set(spot, true);
    brick.live.set(spot, true);
    brick.collides.set(spot, kind == CellKind::solid);
    brick.weighs.set(spot, kind != CellKind::loose);
    brick.states.set(spot, raw(state));
    count(brick, spot, 1);
}

void Grid::take_out(Brick& brick, int spot) {
    count(brick, spot, -1);
    brick.live.set(spot, false);
    if (!brick.data.empty()) brick.data.erase(static_cast<u16>(spot));
}

CellKind Grid::kind_for(const Brick* brick, int spot, StateId state) const {
    // A gate that swings open still holds what it held.
    const bool held =
        brick && brick->collides.test(spot) && content()[brick->block(spot)].block == content()[state].block;
    return held ? CellKind::solid : traits_of(state).kind;
}

CellKind Grid::kind_for(Cell cell, StateId state) const {
    return kind_for(find_brick(containing<Bricks>(cell)), index_in<Bricks>(cell), state);
}

CellKind Grid::kind(Cell cell) const {
    const Brick* brick = find_brick(containing<Bricks>(cell));
    return brick ? brick->kind(index_in<Bricks>(cell)) : CellKind::loose;
}

bool Grid::is_cut(Cell cell) const {
    const Brick* brick = find_brick(containing<Bricks>(cell));
    return brick && brick->collides.test(index_in<Bricks>(cell)) && !brick->live.test(index_in<Bricks>(cell));
}

std::optional<CellId> Grid::id_at(Cell cell) const {
    const auto found = slots_.find(containing<Bricks>(cell));
    if (found == slots_.end() || !bricks_[found->second]->present.test(index_in<Bricks>(cell))) return std::nullopt;
    return CellId{found->second * Bricks::cell_count + index_in<Bricks>(cell)};
}

Cell Grid::cell_of(CellId id) const {
    return cell_at(bricks_[raw(id) / Bricks::cell_count]->pos, static_cast<int>(raw(id) % Bricks::cell_count));
}

bool Grid::is_live(CellId id) const {
    return raw(id) / Bricks::cell_count < bricks_.size() && block(cell_of(id)) != StateId::air;
}

void Grid::restore(CellId id) {
    const Cell cell = cell_of(id);
    const Brick& brick = *bricks_[raw(id) / Bricks::cell_count];
    const int spot = index_in<Bricks>(cell);
    if (brick.present.test(spot)) put(cell, static_cast<StateId>(brick.states.get(spot)), brick.kind(spot));
}

std::span<const Tie> Grid::ties_at(Cell cell) const {
    const Brick* brick = find_brick(containing<Bricks>(cell));
    return brick ? brick->ties_at(index_in<Bricks>(cell)) : std::span<const Tie>();
}

void Grid::tie(Cell a, Cell b) {
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
        Brick& brick = writable(containing<Bricks>(from));
        if (!brick.ties) brick.ties = std::make_shared<std::vector<Tie>>();
        std::vector<Tie>& ties = unshared(brick.ties);
        const Tie added{static_cast<u16>(index_in<Bricks>(from)), to};
        if (!std::ranges::binary_search(ties, added)) ties.insert(std::ranges::lower_bound(ties, added), added);
    }
}

std::vector<Cell> Grid::untie(Cell cell) {
    std::vector<Cell> others;
    std::ranges::transform(ties_at(cell), std::back_inserter(others), &Tie::to);
    for (const Cell other : others) {
        for (const auto& [from, to] : {std::pair(cell, other), std::pair(other, cell)}) {
            if (ties_at(from).empty()) continue;
            std::erase(unshared(writable(containing<Bricks>(from)).ties),
                       Tie{static_cast<u16>(index_in<Bricks>(from)), to});
        }
    }
    return others;
}

void Grid::adopt(std::shared_ptr<const GridRules> rules, bool sort_cells) {
    rules_ = std::move(rules);
    for (size_t slot = 0; sort_cells && slot < bricks_.size(); ++slot) {
        const BrickMask live = bricks_[slot]->live;
        live.for_each([&](int spot) {
            const StateId state = bricks_[slot]->block(spot);
            if (const CellKind wanted = traits_of(state).kind; wanted != bricks_[slot]->kind(spot)) {
                put_in(unshared(bricks_[slot]), spot, state, wanted);
            }
        });
    }
}

Grid Grid::subset(std::span<const Cell> cells) const {
    Grid part(content());
    part.rules_ = rules_;
    part.place(pose());
    const std::vector<BrickPatch> patches = patches_of(cells);
    for (const BrickPatch& patch : patches) {
        const Brick& source = *find_brick(patch.pos);
        Brick* brick = nullptr;
        patch.cells.for_each([&](int spot) {
            if (!brick) brick = &part.writable(patch.pos, source.block(spot));
            part.put_in(*brick, spot, source.block(spot), source.kind(spot));
            if (const BlockData* kept = find_data(source.data, spot)) store_data(brick->data, spot, *kept);
        });
        part.bounds_ = part.bounds_.joined(box_of(patch));
    }
    for (const BrickPatch& patch : patches) {
        const Brick& source = *find_brick(patch.pos);
        if (!source.ties) continue;
        patch.cells.for_each([&](int spot) {
            for (const Tie& link : source.ties_at(spot)) {
                if (part.block(link.to) != StateId::air) part.tie(cell_at(patch.pos, spot), link.to);
            }
        });
    }
    // A cell between two of its own lies within its bounds.
    for (const u32 slot : slots_in(part.bounds_)) {
        const Brick& source = *bricks_[slot];
        source.cut().for_each([&](int spot) {
            if (!part.bounds_.contains(cell_at(source.pos, spot))) return;
            const auto state = static_cast<StateId>(source.states.get(spot));
            Brick& brick = part.writable(source.pos, state);
            part.put_in(brick, spot, state, CellKind::solid);
            part.take_out(brick, spot);
        });
    }
    return part;
}

void Grid::tighten() {
    bounds_ = {};
    for (const auto& brick : bricks_) bounds_ = bounds_.joined(box_of({brick->pos, brick->live}));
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
    bool sound = containing<Bricks>(limits).contains(brick.pos) && brick.present.covers(brick.live) &&
                 brick.present.covers(brick.weighs) && brick.weighs.covers(brick.collides);
    brick.present.for_each([&](int spot) { sound &= brick.states.get(spot) != raw(StateId::air); });
    if (brick.ties) {
        sound &= std::ranges::is_sorted(*brick.ties) &&
                 std::ranges::all_of(*brick.ties, [](const Tie& link) { return limits.contains(link.to); });
    }
    if (!sound || !slots_.emplace(brick.pos, static_cast<u32>(bricks_.size())).second) return false;
    brick.live.for_each([&](int spot) { count(brick, spot, 1); });
    bounds_ = bounds_.joined(box_of({brick.pos, brick.live}));
    bricks_.push_back(std::make_shared<Brick>(std::move(brick)));
    return true;
}

}  // namespace unmoor
