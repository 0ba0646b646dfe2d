#include "motion/path.hpp"

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace unmoor {

namespace {

/// A block no higher than this is stood on within its own cell.
constexpr double low_block = 0.9;

/// A volume, and the others that reach into it.
struct Ground {
    const Volume& volume;
    std::span<const NamedVolume> others;
};

/// The height of a block's collision boxes above its cell's floor. It is 0 without any, and too high to climb if the
/// cell hurts.
double top_of(const Ground& ground, Cell cell) {
    const Volume& volume = ground.volume;
    for (const NamedVolume& other : ground.others) {
        if (other.volume == &volume) continue;
        if (is_solid_at(*other.volume,
                        other.volume->pose().to_grid(volume.pose().to_world(center_of(cell) - Vec3(0, 0.1, 0))))) {
            return 1.0;
        }
    }
    const Content& content = volume.content();
    const CellValue value = volume.value(cell);
    const BlockState& state = content[value.state];
    if (state.damage > 0 || content[value.fluid.id()].damage > 0) return 10.0;
    if (!state.collides()) return 0.0;
    // An open door leaves its cell passable.
    const bool ajar = state.type->has(behaviour::tall) && content.property(value.state, "open") == "true";
    return ajar ? 0.0 : state.geometry->extent.max.y;
}

bool is_clear(const Ground& ground, Cell from, double top) {
    for (Cell cell = from; cell.y < top; ++cell.y) {
        if (top_of(ground, cell) > 0.0) return false;
    }
    return true;
}

std::optional<double> floor_in(const Ground& ground, Cell cell, double height) {
    const double own = top_of(ground, cell);
    if (own > low_block) return std::nullopt;
    const double below = own > 0.0 ? 0.0 : top_of(ground, cell - one_up);
    const bool afloat = ground.volume.fluid(cell) && !ground.volume.fluid(cell + one_up);
    // A fence reaches into the cell above it, and is not walked on.
    if (below > 1.0 || (own == 0.0 && below <= low_block && !afloat)) return std::nullopt;
    const double floor = cell.y + own;
    return is_clear(ground, cell + one_up, floor + height) ? std::optional(floor) : std::nullopt;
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
            if (const auto floor = floor_in(ground_, corner, rules_.height)) reach(cell, corner, *floor);
        }
    }

    /// Tries a step to one side, and returns the y of the cell that it ends in.
    std::optional<int> step(Cell from, Int3 side) {
        const double own = places_[from].floor;
        if (!volume_.loaded(CellBox::at(from + side))) return std::nullopt;
        for (int rise = 1; rise >= -rules_.max_drop; --rise) {
            const Cell cell = from + side + one_up * rise;
            const std::optional<double> floor = floor_in(ground_, cell, rules_.height);
            if (!floor || *floor - own > rules_.max_rise) continue;
            const double head = std::max(*floor, own) + rules_.height;
            if (!is_clear(ground_, from + one_up, head) || !is_clear(ground_, cell + one_up, head)) continue;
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
    Ground ground_{volume_, rules_.others};
    Cell start_;
    Cell goal_;
    Cell best_;
    std::unordered_map<Cell, Place, GridPointHash> places_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace

std::optional<double> standing_height(const Volume& volume, Cell cell, double height) {
    return floor_in({volume, {}}, cell, height);
}

std::vector<GridPos> find_path(const Volume& volume, GridPos from, GridPos to, const PathRules& rules) {
    return Search(volume, from, to, rules).run();
}

}  // namespace unmoor
