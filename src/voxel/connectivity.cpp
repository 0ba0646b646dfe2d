#include "voxel/connectivity.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

namespace unmoor {

namespace {

/// The 27 cells around one, itself in the middle, are numbered as `CellBox` runs through them.
constexpr int middle = 13;

constexpr Int3 offset_at(int number) {
    return {number % 3 - 1, number / 9 - 1, number / 3 % 3 - 1};
}

constexpr int number_at(Int3 offset) {
    return (offset.x + 1) + (offset.z + 1) * 3 + (offset.y + 1) * 9;
}

/// For each neighbour, a bit for each cell that lies between it and the middle.
constexpr auto between = [] {
    std::array<u32, 27> masks{};
    for (int number = 0; number < 27; ++number) {
        for (const Cell cell : CellBox::between({}, Cell{} + offset_at(number))) {
            masks[number] |= 1U << number_at(cell - Cell{});
        }
        masks[number] &= ~(1U << number | 1U << middle);
    }
    return masks;
}();

/// Searches through solid blocks from several at once, a step each in turn, and joins the searches that meet.
class Search {
public:
    static constexpr u32 unseen = ~0U;

    Search(const Grid& grid, std::span<const Crack> cracks) : grid_(grid) {
        for (const auto& [a, b] : cracks) cracks_.insert(cracks_.end(), {{a, b}, {b, a}});
        std::ranges::sort(cracks_);
    }

    void seed(Cell cell) {
        const Spot spot{node_at(containing<Bricks>(cell)), index_in<Bricks>(cell)};
        if (!spot.node || !spot.node->solid.test(spot.index) || spot.front() != unseen) return;
        spot.front() = static_cast<u32>(fronts_.size());
        moving_.push_back(spot.front());
        fronts_.push_back({{spot}, 0, spot.front()});
        ++open_sets_;
    }

    /// Until no more than that many sets can still grow.
    void run(int until) {
        while (open_sets_ > until) {
            for (size_t i = 0; i < moving_.size() && open_sets_ > until; ++i) advance(moving_[i]);
            std::erase_if(moving_, [&](u32 front) { return fronts_[front].exhausted(); });
        }
    }

    /// The sets that have been searched through, the biggest first.
    std::vector<Part> whole_parts() {
        std::vector<Part> parts;
        std::vector<u32> part_of(fronts_.size(), unseen);
        for (u32 front = 0; front < fronts_.size(); ++front) {
            const u32 set = set_of(front);
            if (fronts_[set].open > 0) continue;
            if (part_of[set] == unseen) {
                part_of[set] = static_cast<u32>(parts.size());
                parts.emplace_back();
            }
            Part& part = parts[part_of[set]];
            for (const Spot spot : fronts_[front].cells) part.cells.push_back(spot.cell());
            part.solids = std::ssize(part.cells);
        }
        std::ranges::stable_sort(parts, std::greater(), &Part::solids);
        return parts;
    }

private:
    struct Node {
        const Brick* brick = nullptr;
        BrickMask solid;
        BrickMask cut;
        std::array<u32, Bricks::cell_count> fronts{};
        std::array<Node*, 27> around{};
        /// A bit for each of `around` that has been looked up.
        u32 known = 0;
    };
    struct Spot {
        Node* node = nullptr;
        int index = 0;

        u32& front() const { return node->fronts[index]; }
        Cell cell() const { return cell_at(node->brick->pos, index); }
    };
    struct Front {
        std::vector<Spot> cells;
        size_t next = 0;
        u32 parent = 0;
        /// For the root of a set: how many of its fronts can still grow.
        int open = 1;

        bool exhausted() const { return next == cells.size(); }
    };

    Node* node_at(BrickPos pos) {
        const auto [known, added] = nodes_.try_emplace(pos);
        if (const Brick* brick = added ? grid_.find_brick(pos) : nullptr) {
            known->second = &storage_.emplace_back(Node{brick, brick->solid(), brick->cut()});
            known->second->fronts.fill(unseen);
        }
        return known->second;
    }

    Spot beside(Spot from, Int3 offset) {
        const Cell cell = cell_at(BrickPos{}, from.index) + offset;
        const int number = number_at(containing<Bricks>(cell) - BrickPos{});
        Node& node = *from.node;
        if ((node.known >> number & 1U) == 0) {
            node.around[number] = node_at(node.brick->pos + offset_at(number));
            node.known |= 1U << number;
        }
        return {node.around[number], index_in<Bricks>(cell)};
    }

    u32 set_of(u32 front) {
        while (fronts_[front].parent != front) front = fronts_[front].parent = fronts_[fronts_[front].parent].parent;
        return front;
    }

    void advance(u32 front) {
        const Spot from = fronts_[front].cells[fronts_[front].next++];
        std::array<Spot, 27> around;
        u32 solid = 0;
        u32 cut = 0;
        for (int number = 0; number < 27; ++number) {
            const Spot spot = around[number] = beside(from, offset_at(number));
            if (!spot.node) continue;
            solid |= u32{spot.node->solid.test(spot.index) && spot.front() != front} << number;
            cut |= u32{spot.node->cut.test(spot.index)} << number;
        }
        for (; solid != 0; solid &= solid - 1) {
            if (const int number = std::countr_zero(solid); (between[number] & cut) == 0) {
                reach(front, from, around[number]);
            }
        }
        for (const Tie& tie : from.node->brick->ties_at(from.index)) {
            const Spot other{node_at(containing<Bricks>(tie.to)), index_in<Bricks>(tie.to)};
            if (other.node && other.node->solid.test(other.index)) reach(front, from, other);
        }
        if (fronts_[front].exhausted() && --fronts_[set_of(front)].open == 0) --open_sets_;
    }

    void reach(u32 front, Spot from, Spot to) {
        if (!cracks_.empty() && std::ranges::binary_search(cracks_, Crack{from.cell(), to.cell()})) return;
        if (to.front() == unseen) {
            to.front() = front;
            fronts_[front].cells.push_back(to);
        } else if (const u32 own = set_of(front), other = set_of(to.front()); own != other) {
            fronts_[other].parent = own;
            fronts_[own].open += fronts_[other].open;
            --open_sets_;
        }
    }

    const Grid& grid_;
    std::vector<Crack> cracks_;
    std::deque<Node> storage_;
    std::unordered_map<BrickPos, Node*, GridPointHash> nodes_;
    std::vector<Front> fronts_;
    std::vector<u32> moving_;
    int open_sets_ = 0;
};

/// Gives the blocks that are not solid to the parts that they hang on.
class Hanger {
public:
    /// A solid block that is in none of `parts` is in the one that stays.
    Hanger(const Grid& grid, std::vector<Part>& parts) : grid_(grid), parts_(parts), split_(!parts.empty()) {
        for (int part = 0; part < std::ssize(parts); ++part) {
            for (const Cell cell : parts[part].cells) owners_.emplace(cell, part);
        }
    }

    void hang_around(Cell cell) {
        hang(cell);
        for_each_link(cell, [&](Cell other) { hang(other); });
    }

    /// Deals with the whole cluster that a block is in.
    void hang(Cell start) {
        if (!hangs(start) || owners_.contains(start)) return;
        std::vector<Cell> cluster{start};
        std::vector<Cell> held;
        owners_[start] = undecided;
        // If nothing solid has come loose, the first hold that is found settles all.
        for (size_t next = 0; next < cluster.size() && (split_ || held.empty()); ++next) {
            const Cell cell = cluster[next];
            for_each_link(cell, [&](Cell other) {
                const auto known = owners_.find(other);
                if (hangs(other) && known == owners_.end()) {
                    owners_[other] = undecided;
                    cluster.push_back(other);
                } else if (owners_[cell] == undecided && grid_.block(other) != StateId::air &&
                           (!hangs(other) || (!split_ && known->second == staying))) {
                    owners_[cell] = hangs(other) || !owners_.contains(other) ? staying : owners_[other];
                    held.push_back(cell);
                }
            });
        }
        if (held.empty()) {
            for (const Cell cell : cluster) owners_[cell] = static_cast<int>(parts_.size());
            parts_.push_back({cluster});
        }
        spread(std::move(held));
    }

    bool stays(Cell cell) const { return owners_.at(cell) == staying; }

private:
    static constexpr int staying = -1;
    static constexpr int undecided = -2;

    bool hangs(Cell cell) const { return grid_.block(cell) != StateId::air && grid_.kind(cell) != CellKind::solid; }

    template <class Visit>
    void for_each_link(Cell cell, Visit visit) const {
        // Of two holds that are equally near, the one that it stands or hangs on wins.
        if (const std::optional<Face> support = grid_.content()[grid_.block(cell)].geometry->support) {
            visit(cell + offset_of(*support));
        }
        for (const Face face : {Face::down, Face::north, Face::east, Face::south, Face::west, Face::up}) {
            visit(cell + offset_of(face));
        }
        for (const Tie& tie : grid_.ties_at(cell)) visit(tie.to);
    }

    /// Outward from those that touch a solid.
    void spread(std::vector<Cell> held) {
        for (size_t next = 0; next < held.size(); ++next) {
            const int owner = owners_[held[next]];
            if (owner != staying) parts_[owner].cells.push_back(held[next]);
            for_each_link(held[next], [&](Cell other) {
                if (const auto known = owners_.find(other); known != owners_.end() && known->second == undecided) {
                    known->second = owner;
                    held.push_back(other);
                }
            });
        }
    }

    const Grid& grid_;
    std::vector<Part>& parts_;
    bool split_;
    std::unordered_map<Cell, int, GridPointHash> owners_;
};

}  // namespace

std::vector<Part> components(const Grid& grid, std::span<const Crack> cracks) {
    Search search(grid, cracks);
    std::vector<Cell> hanging;
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        brick.live.for_each([&](int spot) {
            if (!brick.collides.test(spot)) return hanging.push_back(cell_at(brick.pos, spot));
            search.seed(cell_at(brick.pos, spot));
            search.run(0);
        });
    }
    std::vector<Part> parts = search.whole_parts();
    if (parts.empty()) parts.emplace_back();
    // The biggest is the one that stays, so its cells need no table.
    std::vector<Part> others(std::make_move_iterator(parts.begin() + 1), std::make_move_iterator(parts.end()));
    parts.resize(1);
    Hanger hanger(grid, others);
    for (const Cell cell : hanging) hanger.hang(cell);
    std::ranges::copy_if(hanging, std::back_inserter(parts[0].cells), [&](Cell cell) { return hanger.stays(cell); });
    if (parts[0].cells.empty()) parts.clear();
    std::ranges::move(others, std::back_inserter(parts));
    return parts;
}

std::vector<Part> loosened(const Grid& grid, std::span<const Cell> removed, std::span<const Crack> cracks) {
    Search search(grid, cracks);
    for (const Cell hole : removed) {
        for (const Cell cell : CellBox::at(hole).grown(1)) search.seed(cell);
        for (const Tie& tie : grid.ties_at(hole)) search.seed(tie.to);
    }
    for (const auto& [a, b] : cracks) {
        search.seed(a);
        search.seed(b);
    }
    search.run(1);
    std::vector<Part> parts = search.whole_parts();
    i64 rest = grid.solid_count();
    for (const Part& part : parts) rest -= part.solids;
    if (!parts.empty() && parts[0].solids > rest) {
        search.run(0);
        parts = search.whole_parts();
        parts.erase(parts.begin());
    }

    Hanger hanger(grid, parts);
    // Hanging adds parts, which have no solid block.
    const size_t with_solids = parts.size();
    for (size_t part = 0; part < with_solids; ++part) {
        for (i64 solid = 0; solid < parts[part].solids; ++solid) hanger.hang_around(parts[part].cells[solid]);
    }
    for (const Cell hole : removed) hanger.hang_around(hole);
    return parts;
}

bool are_bonded(const Grid& grid, Cell a, Cell b) {
    const auto is_solid = [&](Cell cell) {
        return grid.block(cell) != StateId::air && grid.kind(cell) == CellKind::solid;
    };
    if (!is_solid(a) || !is_solid(b)) return false;
    for (const Cell cell : CellBox::between(a, b)) {
        if (grid.is_cut(cell)) return false;
    }
    return true;
}

}  // namespace unmoor
