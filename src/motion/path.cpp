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
    /// A wide walker covers a square of cells with this side, for which its lowest corner stands.
    int side = 1;
    /// What `top_of` has found for such a walker, whose squares overlap.
    mutable std::unordered_map<Cell, double, GridPointHash> tops;
};

/// The height of a block's collision boxes above its cell's floor. It is 0 without any, and too high to climb if the
/// cell hurts.
double top_of_one(const Ground& ground, Cell cell) {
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

/// The greatest of those in the square that a walker covers.
double top_of(const Ground& ground, Cell corner) {
    if (ground.side == 1) return top_of_one(ground, corner);
    const auto [known, is_new] = ground.tops.try_emplace(corner, 0.0);
    double& top = known->second;
    if (!is_new) return top;
    for (const Cell cell : CellBox{corner, corner + Int3(ground.side - 1, 0, ground.side - 1)}) {
        top = std::max(top, top_of_one(ground, cell));
    }
    return top;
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
        : volume_(volume), rules_(rules), start_(corner_for(from)), goal_(corner_for(to)), best_(start_) {
        places_[start_] = {start_, from.xyz.y, 0.0};
        open_.emplace(remaining(start_), start_);
    }

    std::vector<GridPos> run() {
        for (int left = rules_.max_places; left > 0 && !open_.empty() && remaining(best_) > rules_.near_enough;) {
            const Cell cell = open_.top().second;
            open_.pop();
            if (std::exchange(places_[cell].done, true)) continue;
            --left;
            if (remaining(cell) < remaining(best_)) best_ = cell;
            expand(cell);
        }
        std::vector<GridPos> path;
        for (Cell cell = best_; cell != start_; cell = places_[cell].before) {
            path.emplace_back(cell.x + ground_.side / 2.0, places_[cell].floor, cell.z + ground_.side / 2.0);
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

    Cell corner_for(GridPos feet) const { return cell_of_feet(feet - Vec3(0.5, 0.0, 0.5) * (ground_.side - 1.0)); }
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
    Ground ground_{volume_, rules_.others, static_cast<int>(std::ceil(rules_.width))};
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

bool is_level_line(const Volume& volume, GridPos from, GridPos to, const PathRules& rules) {
    const Ground ground{volume, rules.others};
    const Vec3 half(rules.width / 2.0 - 0.01, 0.0, rules.width / 2.0 - 0.01);
    const Vec3 line = (to - from) * Vec3(1, 0, 1);
    const int steps = static_cast<int>(glm::length(line) * 3.0) + 1;
    CellBox known;
    for (int step = 0; step <= steps; ++step) {
        const GridPos feet = from + line * (static_cast<double>(step) / steps);
        const CellBox box{cell_of_feet(feet - half), cell_of_feet(feet + half)};
        for (const Cell cell : box) {
            if (step == 0 || known.contains(cell)) continue;
            const std::optional<double> floor = floor_in(ground, cell, rules.height);
            if (!floor || std::abs(*floor - from.xyz.y) > 0.2 || volume.fluid(cell)) return false;
        }
        known = box;
    }
    return std::abs(to.xyz.y - from.xyz.y) <= 1.0;
}

std::vector<GridPos> find_path(const Volume& volume, GridPos from, GridPos to, const PathRules& rules) {
    return Search(volume, from, to, rules).run();
}

}  // namespace unmoor
