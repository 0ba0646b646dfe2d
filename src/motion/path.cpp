#include "motion/path.hpp"

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace unmoor {

namespace {

constexpr Int3 up(0, 1, 0);
/// A block no higher than this is stood on within its own cell.
constexpr double low_block = 0.9;

/// The top of a block's collision boxes above its cell's floor; 0 for none, and out of reach if it hurts.
double top_of(const Volume& volume, Cell cell) {
    const Content& content = volume.content();
    const CellValue value = volume.value(cell);
    const BlockState& state = content[value.state];
    if (state.damage > 0 || content[value.fluid.id()].damage > 0) return 10.0;
    if (!state.collides()) return 0.0;
    // An open door leaves its cell passable.
    const bool ajar = state.type->has(Behaviour::tall) && content.property(value.state, "open") == "true";
    return ajar ? 0.0 : state.geometry->extent.max.y;
}

bool is_clear(const Volume& volume, Cell from, double top) {
    for (Cell cell = from; cell.y < top; ++cell.y) {
        if (top_of(volume, cell) > 0.0) return false;
    }
    return true;
}

Cell cell_of_feet(GridPos feet) {
    return cell_of(feet + Vec3(0.0, 1.0 - low_block - 1e-3, 0.0));
}

class Search {
public:
    Search(const Volume& volume, GridPos from, GridPos to, const PathRules& rules)
        : volume_(volume), rules_(rules), start_(cell_of_feet(from)), goal_(cell_of_feet(to)), best_(start_) {
        places_[start_] = {start_, from.xyz.y, 0.0};
        open_.emplace(remaining(start_), start_);
    }

    std::vector<GridPos> run() {
        for (int left = rules_.max_places; left > 0 && !open_.empty() && best_ != goal_;) {
            const Cell cell = open_.top().second;
            open_.pop();
            if (std::exchange(places_[cell].done, true)) continue;
            --left;
            if (remaining(cell) < remaining(best_)) best_ = cell;
            expand(cell);
        }
        std::vector<GridPos> path;
        for (Cell cell = best_; cell != start_; cell = places_[cell].before) {
            path.emplace_back(cell.x + 0.5, places_[cell].floor, cell.z + 0.5);
        }
        std::ranges::reverse(path);
        return path;
    }

private:
    struct Place {
        Cell before;
        double floor = 0.0;
        double cost = 0.0;
        bool done = false;
    };

    double remaining(Cell cell) const { return glm::length(Vec3(cell - goal_)); }

    void expand(Cell cell) {
        std::array<bool, 4> level{};
        for (size_t i = 0; i < 4; ++i) level[i] = step(cell, offset_of(horizontal_faces[i])) == cell.y;
        // Corners are cut only across open, level ground.
        for (size_t i = 0; i < 4; ++i) {
            const Cell corner = cell + offset_of(horizontal_faces[i]) + offset_of(horizontal_faces[(i + 1) % 4]);
            if (!level[i] || !level[(i + 1) % 4]) continue;
            if (const auto floor = standing_height(volume_, corner, rules_.height)) reach(cell, corner, *floor);
        }
    }

    /// The level of the cell that a step to one side ends in.
    std::optional<int> step(Cell from, Int3 side) {
        const double own = places_[from].floor;
        if (!volume_.loaded(CellBox::at(from + side))) return std::nullopt;
        for (int rise = 1; rise >= -rules_.max_drop; --rise) {
            const Cell cell = from + side + up * rise;
            const std::optional<double> floor = standing_height(volume_, cell, rules_.height);
            if (!floor || *floor - own > rules_.max_rise) continue;
            const double head = std::max(*floor, own) + rules_.height;
            if (!is_clear(volume_, from + up, head) || !is_clear(volume_, cell + up, head)) continue;
            reach(from, cell, *floor);
            return cell.y;
        }
        return std::nullopt;
    }

    void reach(Cell from, Cell cell, double floor) {
        const double cost =
            places_[from].cost + glm::length(Vec3(cell - from)) * (volume_.fluid(cell) ? rules_.swim_cost : 1.0);
        const auto [place, added] = places_.try_emplace(cell);
        if (!added && (place->second.done || place->second.cost <= cost)) return;
        place->second = {from, floor, cost};
        open_.emplace(cost + remaining(cell), cell);
    }

    using Entry = std::pair<double, Cell>;
    const Volume& volume_;
    const PathRules& rules_;
    Cell start_;
    Cell goal_;
    Cell best_;
    std::unordered_map<Cell, Place, GridPointHash> places_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace

std::optional<double> standing_height(const Volume& volume, Cell cell, double height) {
    const double own = top_of(volume, cell);
    if (own > low_block) return std::nullopt;
    const double below = own > 0.0 ? 0.0 : top_of(volume, cell - up);
    const bool afloat = volume.fluid(cell) && !volume.fluid(cell + up);
    // A fence reaches into the cell above it, and is not walked on.
    if (below > 1.0 || (own == 0.0 && below <= low_block && !afloat)) return std::nullopt;
    const double floor = cell.y + own;
    return is_clear(volume, cell + up, floor + height) ? std::optional(floor) : std::nullopt;
}

std::vector<GridPos> find_path(const Volume& volume, GridPos from, GridPos to, const PathRules& rules) {
    return Search(volume, from, to, rules).run();
}

}  // namespace unmoor
