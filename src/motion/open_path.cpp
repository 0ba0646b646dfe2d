#include "motion/open_path.hpp"

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace unmoor {
namespace {

bool is_open_cell(const Volume& volume, Cell cell, const OpenPathRules& rules) {
    const Content& content = volume.content();
    const CellValue value = volume.value(cell);
    const BlockState& state = content[value.state];
    if (state.collides() || state.damage > 0 || static_cast<bool>(value.fluid) != rules.swims) return false;
    if (value.fluid && content[value.fluid.id()].damage > 0) return false;
    return std::ranges::none_of(rules.others, [&](const NamedVolume& other) {
        return other.volume != &volume &&
               is_solid_at(*other.volume, other.volume->pose().to_grid(volume.pose().to_world(center_of(cell))));
    });
}

/// The cells that a body reaches into by more than a hair.
CellBox cells_around_feet(GridPos feet, const OpenPathRules& rules) {
    const double half = rules.width / 2.0;
    return cells_of(GridBounds{feet - Vec3(half, 0.0, half), feet + Vec3(half, rules.height, half)}.grown(-0.01));
}

/// Whether the cells of a box are open, apart from those in `known`.
bool is_open_box(const Volume& volume, const CellBox& box, const CellBox& known, const OpenPathRules& rules) {
    for (const Cell cell : box) {
        if (!known.contains(cell) && !is_open_cell(volume, cell, rules)) return false;
    }
    return true;
}

/// A* over the places of the lowest corner of the box of whole cells that holds the body.
class OpenSearch {
public:
    OpenSearch(const Volume& volume, GridPos from, GridPos to, const OpenPathRules& rules)
        : volume_(volume),
          rules_(rules),
          size_(glm::ceil(Vec3(rules.width, rules.height, rules.width))),
          to_feet_(size_.x / 2.0, (size_.y - rules.height) / 2.0, size_.z / 2.0),
          start_(corner_for(from)),
          goal_(corner_for(to)) {}

    std::vector<GridPos> run() {
        // Overrating what remains gives up the very shortest path for a far smaller search.
        constexpr double greed = 2.0;
        std::unordered_map<Cell, std::pair<Cell, int>, GridPointHash> steps{{start_, {start_, 0}}};
        using Entry = std::pair<double, Cell>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
        open.emplace(0.0, start_);
        // A large body takes longer steps, each of which still overlaps the last.
        const int stride = (std::min(size_.x, size_.y) + 1) / 2;
        Cell best = start_;
        for (int left = rules_.max_places; left > 0 && !open.empty() && remaining(best) > stride - 1.0; --left) {
            const Cell cell = open.top().second;
            open.pop();
            if (remaining(cell) < remaining(best)) best = cell;
            const int cost = steps[cell].second + stride;
            for (const Face face : all_faces) {
                const Cell next = cell + offset_of(face) * stride;
                if (steps.contains(next) || !is_open_box(volume_, box_at(next), box_at(cell), rules_)) continue;
                steps[next] = {cell, cost};
                open.emplace(cost + greed * remaining(next), next);
            }
        }
        std::vector<GridPos> path;
        for (Cell cell = best; cell != start_; cell = steps[cell].first) path.push_back(corner_of(cell) + to_feet_);
        std::ranges::reverse(path);
        return path;
    }

private:
    Cell corner_for(GridPos feet) const { return cell_of(feet - to_feet_ + Vec3(0.5)); }
    CellBox box_at(Cell corner) const { return {corner, corner + size_ - Int3(1)}; }
    double remaining(Cell cell) const { return glm::length(Vec3(cell - goal_)); }

    const Volume& volume_;
    const OpenPathRules& rules_;
    Int3 size_;
    Vec3 to_feet_;
    Cell start_;
    Cell goal_;
};

}  // namespace

bool is_open_line(const Volume& volume, GridPos from, GridPos to, const OpenPathRules& rules) {
    const int steps = static_cast<int>(glm::length(to - from) * 3.0) + 1;
    CellBox known = cells_around_feet(from, rules);
    for (int step = 1; step <= steps; ++step) {
        const CellBox box = cells_around_feet(from + (to - from) * (static_cast<double>(step) / steps), rules);
        if (box != known && !is_open_box(volume, box, known, rules)) return false;
        known = box;
    }
    return true;
}

std::vector<GridPos> find_open_path(const Volume& volume, GridPos from, GridPos to, const OpenPathRules& rules) {
    // A straight stretch takes the place of at most this many steps, which bounds the work of finding it.
    constexpr size_t longest_cut = 8;
    const std::vector<GridPos> steps = OpenSearch(volume, from, to, rules).run();
    std::vector<GridPos> path;
    for (size_t next = 0; next < steps.size(); ++next) {
        const size_t last = std::min(steps.size() - 1, next + longest_cut);
        while (next < last && is_open_line(volume, from, steps[next + 1], rules)) ++next;
        from = steps[next];
        path.push_back(from);
    }
    return path;
}

}  // namespace unmoor
