#include "voxel/bond_search.hpp"

#include <algorithm>

namespace unmoor {

BondSearch::BondSearch(BrickSource& source, std::span<const Crack> cracks) : source_(source) {
    for (const auto& [a, b] : cracks) cracks_.insert(cracks_.end(), {{a, b}, {b, a}});
    std::ranges::sort(cracks_);
    for (const auto& [end, other] : cracks_) {
        if (Node* node = node_at(containing<Bricks>(end))) node->cracked.set(index_in<Bricks>(end), true);
    }
}

BondSearch::Node* BondSearch::node_at(BrickPos pos) {
    if (const auto known = nodes_.find(pos); known != nodes_.end()) return &known->second;
    const std::optional<BrickBonds> bonds = source_.bonds_of(pos);
    return bonds ? &nodes_.try_emplace(pos, pos, *bonds).first->second : nullptr;
}

u32 BondSearch::set_of(u32 front) {
    while (fronts_[front].parent != front) front = fronts_[front].parent = fronts_[fronts_[front].parent].parent;
    return front;
}

void BondSearch::seed(const BrickPatch& patch) {
    for (Node* node = node_at(patch.pos); node && (node->unclaimed & patch.cells).any();) {
        const auto front = static_cast<u32>(fronts_.size());
        fronts_.push_back({.parent = front});
        moving_.push_back(front);
        ++open_sets_;
        claim(front, *node, (node->unclaimed & patch.cells).first());
    }
}

void BondSearch::seed(Cell cell) {
    BrickPatch patch{containing<Bricks>(cell)};
    patch.cells.set(index_in<Bricks>(cell), true);
    seed(patch);
}

void BondSearch::seed_around(const BrickPatch& holes) {
    for (const BrickPos pos : containing<Bricks>(box_of(holes).grown(1))) {
        const Int3 side = pos - holes.pos;
        seed({pos, holes.cells.stepped(0, side.x).stepped(1, side.y).stepped(2, side.z)});
    }
}

void BondSearch::hold_sets_over(i64 limit) {
    limit_ = limit;
    for (const u32 front : moving_) {
        if (const u32 set = set_of(front); fronts_[set].can_grow()) add_to_set(set, 0, false);
    }
}

void BondSearch::add_to_set(u32 set, i64 count, bool held) {
    Front& root = fronts_[set];
    root.count += count;
    if (root.held || (!held && root.count <= limit_)) return;
    root.held = true;
    has_held_set_ = true;
    --open_sets_;
}

bool BondSearch::is_cut_between(Cell a, Cell b) {
    for (const Cell cell : CellBox::between(a, b)) {
        const Node* node = cell == a || cell == b ? nullptr : node_at(containing<Bricks>(cell));
        if (node && node->cut.test(index_in<Bricks>(cell))) return true;
    }
    return false;
}

bool BondSearch::joins(Cell cell, const BrickPatch& patch) {
    for (const Cell other : CellBox::at(cell).grown(1).clipped(cells_of(patch.pos))) {
        if (patch.cells.test(index_in<Bricks>(other)) && !is_cut_between(cell, other) &&
            !std::ranges::binary_search(cracks_, Crack{cell, other})) {
            return true;
        }
    }
    return false;
}

void BondSearch::claim(u32 front, Node& node, const BrickMask& start) {
    const BrickPos pos = node.pos;
    const bool is_intact = !node.cut.any() && !node.cracked.any();
    BrickMask cells;
    for (BrickMask fresh = start; fresh.any();) {
        // Across faces only a crack parts two blocks, so those are taken a whole layer of them at a time.
        BrickPatch taken{pos};
        for (; fresh.any(); fresh = fresh.without(node.cracked).with_faces() & node.unclaimed) {
            taken.cells = taken.cells | fresh;
            node.unclaimed = node.unclaimed.without(fresh);
        }
        cells = cells | taken.cells;
        const BrickMask near = taken.cells.stepped(0, 0).stepped(1, 0).stepped(2, 0) & node.unclaimed;
        near.for_each([&](int spot) { fresh.set(spot, is_intact || joins(cell_at(pos, spot), taken)); });
    }
    const auto clump = static_cast<u32>(clumps_.size());
    clumps_.push_back({&node, cells, front, std::exchange(node.first_clump, clump)});
    Front& own = fronts_[front];
    (own.last == none ? own.first : clumps_[own.last].next_in_front) = clump;
    own.last = clump;
    if (own.next == none) own.next = clump;
    add_to_set(set_of(front), cells.count(), (cells & node.anchors).any());
}

void BondSearch::reach(u32 front, Node& node, const BrickMask& cells) {
    for (u32 clump = node.first_clump; clump != none; clump = clumps_[clump].next_in_node) {
        const u32 own = set_of(front);
        const u32 other = set_of(clumps_[clump].front);
        if (own == other || !(clumps_[clump].cells & cells).any()) continue;
        // A tie that only one of its ends knows of can lead into a set that had seemed whole.
        if (fronts_[other].can_grow()) --open_sets_;
        fronts_[other].parent = own;
        fronts_[own].open += fronts_[other].open;
        add_to_set(own, fronts_[other].count, fronts_[other].held);
    }
    while ((node.unclaimed & cells).any()) claim(front, node, (node.unclaimed & cells).first());
}

BrickMask BondSearch::foreign(u32 front, const Node& node) {
    BrickMask cells = node.unclaimed;
    for (u32 clump = node.first_clump; clump != none; clump = clumps_[clump].next_in_node) {
        if (set_of(clumps_[clump].front) != set_of(front)) cells = cells | clumps_[clump].cells;
    }
    return cells;
}

void BondSearch::cross(const Clump& from, Int3 offset, const BrickMask& touched) {
    const BrickPatch patch{from.node->pos, from.cells};
    Node* const node = node_at(patch.pos + offset);
    if (!node) return;
    if (const Int3 steps = glm::abs(offset); steps.x + steps.y + steps.z == 1) {
        const int axis = steps.y + 2 * steps.z;
        reach(from.front, *node, from.cells.without(from.node->cracked).stepped(axis, offset[axis]));
    }
    for (BrickMask doubtful = touched & foreign(from.front, *node); doubtful.any();) {
        const BrickMask one = doubtful.first();
        doubtful = doubtful.without(one);
        one.for_each([&](int spot) {
            if (!joins(cell_at(node->pos, spot), patch)) return;
            reach(from.front, *node, one);
            doubtful = doubtful & foreign(from.front, *node);
        });
    }
}

void BondSearch::advance(u32 front) {
    const Clump& from = clumps_[fronts_[front].next];
    for (const int x : {0, -1, 1}) {
        const BrickMask along = from.cells.stepped(0, x);
        for (const int z : {0, -1, 1}) {
            const BrickMask across = along.stepped(2, z);
            for (const int y : {0, -1, 1}) {
                const BrickMask touched = across.stepped(1, y);
                if (Int3(x, y, z) != Int3(0) && touched.any() && !is_held(front)) cross(from, {x, y, z}, touched);
            }
        }
    }
    for (const Tie& tie : from.node->ties) {
        const bool holds = tie.spot < Bricks::cell_count && from.cells.test(tie.spot) &&
                           !std::ranges::binary_search(cracks_, Crack{cell_at(from.node->pos, tie.spot), tie.to});
        if (Node* other = holds ? node_at(containing<Bricks>(tie.to)) : nullptr) {
            BrickMask end;
            end.set(index_in<Bricks>(tie.to), true);
            reach(front, *other, end);
        }
    }
    fronts_[front].next = from.next_in_front;
    if (fronts_[front].next != none) return;
    if (Front& root = fronts_[set_of(front)]; --root.open == 0 && !root.held) --open_sets_;
}

void BondSearch::run(int until) {
    while (open_sets_ > until) {
        bool all_missed = true;
        for (size_t i = 0; i < moving_.size() && open_sets_ > until; ++i) {
            if (const Front& root = fronts_[set_of(moving_[i])]; root.held || root.count > turn_size_) continue;
            advance(moving_[i]);
            all_missed = false;
        }
        if (all_missed) turn_size_ *= 2;
        std::erase_if(moving_, [&](u32 front) { return fronts_[front].next == none || is_held(front); });
    }
}

std::vector<SolidPart> BondSearch::whole_parts() {
    std::vector<SolidPart> parts;
    std::vector<u32> part_of(fronts_.size(), none);
    for (u32 front = 0; front < fronts_.size(); ++front) {
        const u32 set = set_of(front);
        if (fronts_[set].open > 0 || fronts_[set].held) continue;
        if (part_of[set] == none) {
            part_of[set] = static_cast<u32>(parts.size());
            parts.push_back({.count = fronts_[set].count});
        }
        SolidPart& part = parts[part_of[set]];
        for (u32 clump = fronts_[front].first; clump != none; clump = clumps_[clump].next_in_front) {
            part.patches.push_back({clumps_[clump].node->pos, clumps_[clump].cells});
        }
    }
    std::ranges::stable_sort(parts, std::greater(), &SolidPart::count);
    return parts;
}

}  // namespace unmoor
