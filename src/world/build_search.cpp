#include "world/build_search.hpp"

#include "voxel/track.hpp"
#include "world/chalk.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/streaming.hpp"

namespace unmoor {
namespace {

/// So many layers of wheels are tried as those that a vehicle stands on, from the highest down.
constexpr size_t most_wheel_layers = 4;
/// Wheels up to so many blocks beside and under a build are its own, so those above them are only spares.
constexpr Int3 own_wheel_reach(2, 8, 2);

}  // namespace

BuildSearch::BuildSearch(Cell start, std::function<bool(Cell)> within) : start_(start), within_(std::move(within)) {
    restart();
}

void BuildSearch::restart() {
    looked_at_.clear();
    plots_.clear();
    places_.clear();
    wheels_.clear();
    floor_.reset();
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

bool BuildSearch::admits(Cell cell, const Section& section) const {
    return (chalk_box_.empty() || chalk_box_.contains(cell)) && cell.y >= floor_.value_or(cell.y) &&
           is_chalked(find_data(section.data, index_in<Sections>(cell))) == is_start_chalked_ &&
           (!within_ || within_(cell));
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
    if (count_ == 0) is_start_chalked_ = is_chalked(world.terrain.data(start_));
    BrickPatch found{plot.pos};
    while (!plot.seen.covers(plot.reached)) {
        plot.reached.without(plot.seen).for_each([&](int spot) {
            const Cell cell = cell_at(plot.pos, spot);
            const StateId state = section->block(index_in<Sections>(cell));
            if (state == StateId::air || !section->built.test(index_in<Sections>(cell))) return;
            if (const BlockState& block = (*world.content)[state];
                block.geometry->support && block.type->has(behaviour::fixture) && cell != start_) {
                fixtures_.emplace_back(cell, cell + offset_of(*block.geometry->support));
                return;
            }
            const BlockType& type = *(*world.content)[state].type;
            if (type.digging.hardness < 0.0F || (cell != start_ && !admits(cell, *section))) return;
            found.cells.set(spot, true);
            if (type.vehicle_part == vehicle_part::wheel) wheels_.push_back(cell);
        });
        plot.seen = plot.reached;
        plot.reached = plot.reached | found.cells.stepped(0, 0).stepped(1, 0).stepped(2, 0);
    }
    plot.built = plot.built | found.cells;
    count_ += found.cells.count();
    searched_ = searched_.joined(box_of(found));
    reach_around(found.pos, found.cells);
}

Result<bool> BuildSearch::spread(World& world, i64 budget) {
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
    return true;
}

bool BuildSearch::leave_road(World& world, i64 budget) {
    const std::vector<Cell> wheels = std::exchange(wheels_, {});
    if (is_in_chalk_box() || floor_) return false;
    const auto is_on_road = [&](Cell wheel) {
        const BlockState& under = (*world.content)[world.terrain.block(wheel - one_up)];
        return under.collides() && under.type->vehicle_part != vehicle_part::wheel &&
               world.terrain.is_built(wheel - one_up);
    };
    std::set<i32, std::greater<>> layers;
    for (const Cell wheel : wheels) {
        if (wheel.y <= start_.y && is_on_road(wheel)) layers.insert(wheel.y);
    }
    for (const i32 layer : layers | std::views::take(most_wheel_layers)) {
        BuildSearch vehicle(start_, within_);
        vehicle.floor_ = layer;
        if (const Result<bool> is_whole = vehicle.spread(world, budget); !is_whole || !*is_whole) continue;
        std::erase_if(vehicle.wheels_, [&](Cell wheel) { return wheel.y != layer; });
        const CellBox beneath{
            vehicle.searched_.min - own_wheel_reach,
            {vehicle.searched_.max.x + own_wheel_reach.x, layer - 1, vehicle.searched_.max.z + own_wheel_reach.z}};
        if (vehicle.wheels_.size() >= 2 && std::ranges::any_of(vehicle.wheels_, is_on_road) &&
            std::ranges::none_of(wheels, [&](Cell wheel) { return beneath.contains(wheel); })) {
            *this = std::move(vehicle);
            return true;
        }
    }
    return false;
}

Result<bool> BuildSearch::advance(World& world, i64 budget) {
    // The world may have changed since an earlier call. A second search finds its sections ready, and is quick.
    for (bool is_fresh = count_ == 0;; is_fresh = true) {
        if (is_fresh) chalk_box_ = chalk_box_at(world, start_);
        Result<bool> is_done = spread(world, budget);
        if (is_done && !*is_done) return false;
        // A road may be far more than a helm can take.
        if (!leave_road(world, budget) && !is_done) return is_done;
        if (is_fresh || is_current(world)) return true;
        restart();
    }
}

bool BuildSearch::is_current(const World& world) const {
    return chalk_box_at(world, start_) == chalk_box_ && std::ranges::all_of(looked_at_, [&](const auto& entry) {
               return world.terrain.find(entry.first) == entry.second.get();
           });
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
