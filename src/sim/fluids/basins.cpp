#include "sim/fluids/basins.hpp"

#include <map>

namespace unmoor {
namespace {

/// A basin of fewer cells is only a dip in the floor of the one above it.
constexpr i64 least_basin = 8;

/// The first and the last sealing block on a line of cells.
struct Extent {
    i16 low = std::numeric_limits<i16>::max();
    i16 high = -1;

    void include(int at) { *this = {std::min(low, static_cast<i16>(at)), std::max(high, static_cast<i16>(at))}; }
    /// How many of the two ways out along the line are blocked.
    int around(int at) const { return (low < at ? 1 : 0) + (high > at ? 1 : 0); }
};

}  // namespace

Basins::Basins(const Grid& grid) : box_(grid.bounds().grown(1)), size_(box_.size()), labels_(box_.count(), outside) {
    mark_walls_and_inside(grid);
    for (size_t at = 0; at < labels_.size(); ++at) {
        if (labels_[at] != unsorted) continue;
        const std::vector<size_t> stretch = stretch_from(at);
        const u32 basin = basin_for(stretch);
        for (const size_t each : stretch) labels_[each] = first_basin + basin;
    }
    renumber();
}

void Basins::mark_walls_and_inside(const Grid& grid) {
    const auto lines = [](int rows, int columns) { return std::vector<Extent>(static_cast<size_t>(rows) * columns); };
    std::vector<Extent> along_x = lines(size_.y, size_.z);
    std::vector<Extent> along_y = lines(size_.z, size_.x);
    std::vector<Extent> along_z = lines(size_.y, size_.x);
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        brick.solid().for_each([&](int spot) {
            const Geometry& form = *grid.content()[brick.block(spot)].geometry;
            if (form.seal == Seal::none) return;
            const Cell cell = cell_at(brick.pos, spot);
            labels_[index(cell)] = form.seal != Seal::always ? gate : form.collision_is_cube ? wall : thin_wall;
            const Int3 at = cell - box_.min;
            along_x[at.y * size_.z + at.z].include(at.x);
            along_y[at.z * size_.x + at.x].include(at.y);
            along_z[at.y * size_.x + at.x].include(at.z);
        });
    }
    auto label = labels_.begin();
    for (const Cell at : CellBox{{}, Cell{} + (size_ - 1)}) {
        if (*label == outside) {
            const int x = along_x[at.y * size_.z + at.z].around(at.x);
            const int z = along_z[at.y * size_.x + at.x].around(at.z);
            if ((x == 2 || z == 2) && x + z + along_y[at.z * size_.x + at.x].around(at.y) >= 4) *label = unsorted;
        }
        ++label;
    }
}

/// The inside cells of one layer that are joined to one of them.
std::vector<size_t> Basins::stretch_from(size_t start) {
    std::vector stretch{start};
    labels_[start] = outside;
    const auto row = static_cast<size_t>(size_.x);
    size_t next = 0;
    while (next < stretch.size()) {
        const size_t from = stretch[next++];
        for (const size_t to : {from - 1, from + 1, from - row, from + row}) {
            if (labels_[to] != unsorted) continue;
            labels_[to] = outside;
            stretch.push_back(to);
        }
    }
    return stretch;
}

u32 Basins::basin_for(std::span<const size_t> stretch) {
    const size_t layer = static_cast<size_t>(size_.x) * size_.z;
    // With the number of cells that rest on each.
    std::map<u32, i64> below;
    for (const size_t at : stretch) {
        if (const u32 label = labels_[at - layer]; label >= first_basin) ++below[root_of(label - first_basin)];
    }
    const auto is_dip = [&](const auto& entry) { return basins_[entry.first].cells < least_basin; };
    const auto main = std::ranges::find_if_not(below, is_dip);
    const i64 area = std::ssize(stretch);
    const bool goes_on = std::ssize(below) - std::ranges::count_if(below, is_dip) == 1 &&
                         2 * main->second >= std::min(area, basins_[main->first].widest);
    const u32 chosen = goes_on ? main->first : static_cast<u32>(basins_.size());
    if (!goes_on) basins_.push_back({chosen});

    i64 cells = area;
    for (const auto& entry : below) {
        if (!is_dip(entry)) continue;
        basins_[entry.first].parent = chosen;
        cells += basins_[entry.first].cells;
    }
    basins_[chosen].cells += cells;
    basins_[chosen].widest = std::max(basins_[chosen].widest, area);
    return chosen;
}

u32 Basins::root_of(u32 basin) {
    while (basins_[basin].parent != basin) basin = basins_[basin].parent = basins_[basins_[basin].parent].parent;
    return basin;
}

void Basins::renumber() {
    if (basins_.empty()) return;
    std::vector<u32> numbers(basins_.size());
    for (u32 basin = 0; basin < basins_.size(); ++basin) {
        if (root_of(basin) == basin) numbers[basin] = first_basin + count_++;
    }
    for (u32 basin = 0; basin < basins_.size(); ++basin) numbers[basin] = numbers[root_of(basin)];
    for (u32& label : labels_) {
        if (label >= first_basin) label = numbers[label - first_basin];
    }
}

}  // namespace unmoor
