#include "sim/structure/loose_parts.hpp"

#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace unmoor {
namespace {

/// Searches from every block around the holes, a step each in turn, and joins the searches that meet.
class PartSearch {
public:
    PartSearch(const Volume& world, std::span<const Cell> holes, size_t limit)
        : world_(world), holes_(holes.begin(), holes.end()), limit_(limit) {
        for (const Cell hole : holes) {
            for (const Cell cell : CellBox::at(hole).grown(1)) {
                if (!holds(cell) || !owners_.try_emplace(cell, sets_.size()).second) continue;
                growing_.push_back(sets_.size());
                sets_.push_back({sets_.size(), {cell}});
            }
        }
    }

    std::vector<std::vector<Cell>> run() {
        // A last one that grows is the rest of the world, unless it may prove smaller than what has come off.
        while (growing_.size() > (anchor_ ? 0U : 1U) ||
               (growing_.size() == 1 && size_of(growing_[0]) <= biggest_closed_)) {
            for (const size_t set : growing_) {
                if (is_growing(set)) advance(set);
            }
            std::erase_if(growing_, [&](size_t set) { return !is_growing(set); });
        }
        std::vector<std::vector<Cell>> parts;
        for (size_t set = 0; set < sets_.size(); ++set) {
            if (sets_[set].parent == set && set != anchor_ && sets_[set].front.empty()) {
                parts.push_back(std::move(sets_[set].done));
            }
        }
        std::ranges::stable_sort(parts, std::greater(), &std::vector<Cell>::size);
        if (!anchor_ && growing_.empty() && !parts.empty()) parts.erase(parts.begin());
        return parts;
    }

private:
    struct Set {
        size_t parent = 0;
        std::deque<Cell> front;
        std::vector<Cell> done;
    };

    bool holds(Cell cell) {
        const StateId state = world_.block(cell);
        if (state != StateId::air && std::exchange(last_state_, state) != state) {
            last_holds_ = is_structural(world_.content(), state);
        }
        return state != StateId::air && last_holds_;
    }

    size_t size_of(size_t set) const { return sets_[set].front.size() + sets_[set].done.size(); }
    bool is_growing(size_t set) const {
        return sets_[set].parent == set && set != anchor_ && !sets_[set].front.empty();
    }

    size_t root_of(size_t set) {
        while (sets_[set].parent != set) set = sets_[set].parent = sets_[sets_[set].parent].parent;
        return set;
    }

    /// Returns the one that goes on.
    size_t join(size_t a, size_t b) {
        if (b == anchor_ || (a != anchor_ && size_of(b) > size_of(a))) std::swap(a, b);
        sets_[b].parent = a;
        if (a == anchor_) return a;
        std::ranges::copy(sets_[b].front, std::back_inserter(sets_[a].front));
        std::ranges::copy(sets_[b].done, std::back_inserter(sets_[a].done));
        return a;
    }

    bool crosses_hole(Cell from, Cell to) const {
        for (const Cell cell : CellBox::between(from, to)) {
            if (holes_.contains(cell)) return true;
        }
        return false;
    }

    void advance(size_t set) {
        const Cell from = sets_[set].front.front();
        sets_[set].front.pop_front();
        sets_[set].done.push_back(from);
        const CellBox around = CellBox::at(from).grown(1);
        bool near_hole = false;
        std::array<Cell, 27> held;
        size_t count = 0;
        for (const Cell cell : around) {
            if (holds(cell)) {
                held[count++] = cell;
            } else {
                near_hole |= holes_.contains(cell);
            }
        }
        for (const Cell cell : std::span(held).first(count)) {
            if (near_hole && crosses_hole(from, cell)) continue;
            const auto [owner, added] = owners_.try_emplace(cell, set);
            if (added) {
                sets_[set].front.push_back(cell);
            } else if (const size_t other = root_of(owner->second); other != set) {
                set = join(set, other);
            }
        }
        const bool is_fixed = size_of(set) > limit_ || !world_.loaded(around) || !world_limits.contains(around.min) ||
                              world_.content()[world_.block(from)].type->digging.hardness < 0.0F;
        if (is_fixed && set != anchor_) anchor_ = anchor_ ? join(*anchor_, set) : set;
        if (set != anchor_ && sets_[set].front.empty()) biggest_closed_ = std::max(biggest_closed_, size_of(set));
    }

    const Volume& world_;
    std::unordered_set<Cell, GridPointHash> holes_;
    size_t limit_;
    std::unordered_map<Cell, size_t, GridPointHash> owners_;
    std::vector<Set> sets_;
    std::vector<size_t> growing_;
    /// All that is known to be held is one set, which grows no more.
    std::optional<size_t> anchor_;
    size_t biggest_closed_ = 0;
    StateId last_state_{};
    bool last_holds_ = false;
};

}  // namespace

bool is_structural(const Content& content, StateId state) {
    const BlockState& block = content[state];
    if (block.type->has(Behaviour::leaves)) return content.property(state, "persistent") == "true";
    return (block.collides() || block.type->has(Behaviour::opens)) && !block.geometry->support &&
           block.type->soil.empty() && !block.type->floats;
}

std::vector<std::vector<Cell>> loose_parts(const Volume& world, std::span<const Cell> holes, size_t limit) {
    return PartSearch(world, holes, limit).run();
}

}  // namespace unmoor
