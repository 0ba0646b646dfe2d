#include "world/build_search.hpp"

#include "voxel/track.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/streaming.hpp"

namespace unmoor {

BuildSearch::BuildSearch(Cell start, std::function<bool(Cell)> within) : start_(start), within_(std::move(within)) {
    restart();
}

void BuildSearch::restart() {
    looked_at_.clear();
    plots_.clear();
    places_.clear();
    fixtures_.clear();
    searched_ = {};
    count_ = 0;
    BrickMask first;
    first.set(index_in<Bricks>(start_), true);
    reach(containing<Bricks>(start_), first);
}

void BuildSearch::reach(BrickPos pos, const BrickMask& cells) {
    const auto [place, added] = places_.try_emplace(pos, plots_.size());
    if (added) plots_.push_back({pos});
    Plot& plot = plots_[place->second];
    if (plot.seen.covers(plot.reached) && !plot.seen.covers(cells)) waiting_.push_back(place->second);
    plot.reached = plot.reached | cells;
}

void BuildSearch::reach_around(BrickPos pos, const BrickMask& built) {
    for (int y = -1; y <= 1; ++y) {
        const BrickMask layers = built.stepped(1, y);
        for (int z = -1; z <= 1 && layers.any(); ++z) {
            const BrickMask rows = layers.stepped(2, z);
            for (int x = -1; x <= 1 && rows.any(); ++x) {
                if (const BrickMask cells = rows.stepped(0, x); cells.any()) reach(pos + Int3(x, y, z), cells);
            }
        }
    }
}

void BuildSearch::flood(World& world, size_t index) {
    Plot& plot = plots_[index];
    const SectionPos pos = containing<Sections>(cells_of(plot.pos).min);
    const Section* section = world.terrain.find(pos);
    if (section && !looked_at_.contains(pos)) looked_at_.emplace(pos, world.terrain.share(pos));
    if (!section || section->built.empty()) {
        plot.seen.words.fill(~u64{0});
        return;
    }
    BrickPatch found{plot.pos};
    while (!plot.seen.covers(plot.reached)) {
        plot.reached.without(plot.seen).for_each([&](int spot) {
            const Cell cell = cell_at(plot.pos, spot);
            const StateId state = section->block(index_in<Sections>(cell));
            if (state == StateId::air || (within_ && cell != start_ && !within_(cell))) return;
            if (const BlockState& block = (*world.content)[state];
                block.geometry->support && block.type->has(behaviour::fixture) && cell != start_) {
                fixtures_.emplace_back(cell, cell + offset_of(*block.geometry->support));
                return;
            }
            const bool is_breakable = (*world.content)[state].type->digging.hardness >= 0.0F;
            if (is_breakable && section->built.test(index_in<Sections>(cell))) found.cells.set(spot, true);
        });
        plot.seen = plot.reached;
        plot.reached = plot.reached | found.cells.stepped(0, 0).stepped(1, 0).stepped(2, 0);
    }
    plot.built = plot.built | found.cells;
    count_ += found.cells.count();
    searched_ = searched_.joined(box_of(found));
    reach_around(found.pos, found.cells);
}

Result<bool> BuildSearch::advance(World& world, i64 budget) {
    // The world may have changed since an earlier call. A second search finds its sections ready, and is quick.
    for (bool is_fresh = count_ == 0;; is_fresh = true) {
        for (; !waiting_.empty(); waiting_.pop_front()) {
            if (budget <= 0) return false;
            const CellBox cells = cells_of(plots_[waiting_.front()].pos).clipped(world_limits);
            if (!world.terrain.loaded(cells)) {
                --budget;
                UNMOOR_TRY(load_terrain(world, cells));
            }
            flood(world, waiting_.front());
            if (count_ > max_helm_blocks) return fail("over {} blocks are joined to it: use a wand", max_helm_blocks);
            if (count_ == 0) return fail("that is natural ground, or nothing");
            UNMOOR_TRY(check_group_size({Cell{}, Cell{} + (searched_.max - searched_.min)}, 0));
            UNMOOR_TRY(check_box_size(searched_));
            bounds_ = bounds_.joined(searched_);
        }
        if (is_fresh || is_current(world)) return true;
        restart();
    }
}

bool BuildSearch::is_current(const World& world) const {
    return std::ranges::all_of(
        looked_at_, [&](const auto& entry) { return world.terrain.find(entry.first) == entry.second.get(); });
}

std::vector<Cell> BuildSearch::cells() const {
    std::vector<Cell> cells;
    cells.reserve(count_);
    for (const Plot& plot : plots_) plot.built.for_each([&](int spot) { cells.push_back(cell_at(plot.pos, spot)); });
    for (const auto& [cell, holder] : fixtures_) {
        const auto place = places_.find(containing<Bricks>(holder));
        if (place != places_.end() && plots_[place->second].built.test(index_in<Bricks>(holder))) cells.push_back(cell);
    }
    return cells;
}

Result<std::vector<Cell>> connected_build(World& world, Cell start, const std::function<bool(Cell)>& within) {
    BuildSearch search(start, within);
    UNMOOR_TRY(search.advance(world, std::numeric_limits<i64>::max()));
    return search.cells();
}

}  // namespace unmoor
