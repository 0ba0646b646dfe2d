#pragma once

#include <deque>
#include <unordered_map>

#include "voxel/connectivity.hpp"

namespace unmoor {

/// Solid blocks that are joined to each other, and to no others.
struct SolidPart {
    /// A brick may come more than once.
    std::vector<BrickPatch> patches;
    i64 count = 0;
};

/// Searches through solid blocks from several at once, a step each in turn, and joins the searches that meet. A step
/// takes a whole clump: the blocks of one brick that are joined within it.
class BondSearch {
public:
    BondSearch(const Grid& grid, std::span<const Crack> cracks);

    /// Starts from each clump among these cells that has not been reached.
    void seed(const BrickPatch& patch);
    void seed(Cell cell);
    /// Until no more than that many sets can still grow.
    void run(int until);
    /// The sets that have been searched through, the biggest first.
    std::vector<SolidPart> whole_parts();

private:
    static constexpr u32 none = ~0U;

    struct Node {
        const Brick* brick = nullptr;
        /// The solid blocks that are in no clump yet.
        BrickMask unclaimed;
        /// Those at an end of a crack.
        BrickMask cracked;
        u32 first_clump = none;
    };

    struct Clump {
        Node* node = nullptr;
        BrickMask cells;
        u32 front = 0;
        u32 next_in_node = none;
        u32 next_in_front = none;
    };

    struct Front {
        /// Of its clumps: the first, the last, and the next to step from.
        u32 first = none;
        u32 last = none;
        u32 next = none;
        u32 parent = 0;
        /// For the root of a set: how many of its fronts can still grow.
        int open = 1;
    };

    /// Null where there is no brick.
    Node* node_at(BrickPos pos);
    u32 set_of(u32 front);
    /// Whether a solid block is bonded to a neighbour that is in the patch.
    bool joins(Cell cell, const BrickPatch& patch) const;
    /// Makes a clump of the unclaimed blocks that are joined to `start`, for a front to step from.
    void claim(u32 front, Node& node, const BrickMask& start);
    /// The front is bonded to all the solid blocks among `cells`.
    void reach(u32 front, Node& node, const BrickMask& cells);
    /// The solid blocks of a brick that the front's set does not have.
    BrickMask foreign(u32 front, const Node& node);
    /// Reaches from a clump into the brick that lies `offset` away, of whose cells `touched` are its neighbours.
    void cross(const Clump& from, Int3 offset, const BrickMask& touched);
    void advance(u32 front);

    const Grid& grid_;
    /// Sorted, each both ways round.
    std::vector<Crack> cracks_;
    std::unordered_map<BrickPos, Node, GridPointHash> nodes_;
    std::deque<Clump> clumps_;
    std::vector<Front> fronts_;
    std::vector<u32> moving_;
    int open_sets_ = 0;
};

}  // namespace unmoor
