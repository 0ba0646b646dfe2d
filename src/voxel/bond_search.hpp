#pragma once

#include <deque>
#include <limits>
#include <optional>
#include <unordered_map>

#include "voxel/connectivity.hpp"

namespace unmoor {

/// Solid blocks that are joined to each other, and to no others.
struct SolidPart {
    /// A brick may come more than once.
    std::vector<BrickPatch> patches;
    i64 count = 0;
};

/// What a search needs to know of one brick.
struct BrickBonds {
    BrickMask solid;
    /// No diagonal bond leads past these cells. None of them is solid.
    BrickMask cut;
    /// A solid block in one of these cells holds all that is joined to it.
    BrickMask anchors;
    std::span<const Tie> ties;
};

/// The bricks that a search goes through. A search asks once for each brick that there is.
class BrickSource {
public:
    virtual ~BrickSource() = default;
    /// Gives nothing where there is no brick.
    virtual std::optional<BrickBonds> bonds_of(BrickPos pos) = 0;
};

/// Searches through solid blocks from several at once, a step each in turn, and joins the searches that meet. A step
/// takes a whole clump: the blocks of one brick that are joined within it. A set of blocks that is found to be held,
/// by an anchor or by its size, grows no further.
class BondSearch {
public:
    /// The source must outlive the search.
    BondSearch(BrickSource& source, std::span<const Crack> cracks);

    /// Starts from each clump among these cells that has not been reached.
    void seed(const BrickPatch& patch);
    void seed(Cell cell);
    /// Starts from the 26 neighbours of each of these cells, and from the cell itself.
    void seed_around(const BrickPatch& holes);
    /// From now on, a set of more than `limit` blocks counts as held.
    void hold_sets_over(i64 limit);
    /// From now on, a set misses its turns while a much smaller one can grow. The ground beside a cut post then
    /// usually takes no step at all.
    void favour_small_sets() { turn_size_ = Bricks::side; }
    /// Searches until no more than that many sets can still grow.
    void run(int until);
    bool has_held_set() const { return has_held_set_; }
    /// The sets that have been searched through and are not held, the biggest first.
    std::vector<SolidPart> whole_parts();

private:
    static constexpr u32 none = ~0U;

    struct Node {
        Node(BrickPos place, const BrickBonds& bonds)
            : pos(place), unclaimed(bonds.solid), cut(bonds.cut), anchors(bonds.anchors), ties(bonds.ties) {}

        BrickPos pos;
        /// The solid blocks that are in no clump yet.
        BrickMask unclaimed;
        /// Those at an end of a crack.
        BrickMask cracked;
        BrickMask cut;
        BrickMask anchors;
        std::span<const Tie> ties;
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
        /// The root of a set counts its fronts that have a clump left to step from, and its blocks.
        int open = 1;
        i64 count = 0;
        bool held = false;

        bool can_grow() const { return open > 0 && !held; }
    };

    /// Null where there is no brick.
    Node* node_at(BrickPos pos);
    u32 set_of(u32 front);
    bool is_held(u32 front) { return has_held_set_ && fronts_[set_of(front)].held; }
    /// Counts more blocks into a set that still has an open front, and notes if it is held from now on.
    void add_to_set(u32 set, i64 count, bool held);
    bool is_cut_between(Cell a, Cell b);
    /// Whether a solid block is bonded to a neighbour among the solid blocks of the patch.
    bool joins(Cell cell, const BrickPatch& patch);
    /// Makes a clump of the unclaimed blocks that are joined to `start`, for a front to step from.
    void claim(u32 front, Node& node, const BrickMask& start);
    /// The front is bonded to all the solid blocks among `cells`.
    void reach(u32 front, Node& node, const BrickMask& cells);
    /// The solid blocks of a brick that the front's set does not have.
    BrickMask foreign(u32 front, const Node& node);
    /// Reaches from a clump into the brick that lies `offset` away, of whose cells `touched` are its neighbours.
    void cross(const Clump& from, Int3 offset, const BrickMask& touched);
    void advance(u32 front);

    BrickSource& source_;
    /// Sorted, each both ways round.
    std::vector<Crack> cracks_;
    std::unordered_map<BrickPos, Node, GridPointHash> nodes_;
    std::deque<Clump> clumps_;
    std::vector<Front> fronts_;
    std::vector<u32> moving_;
    int open_sets_ = 0;
    i64 limit_ = std::numeric_limits<i64>::max();
    /// A set of more blocks than this misses its turn. It doubles whenever all have missed theirs.
    i64 turn_size_ = std::numeric_limits<i64>::max();
    bool has_held_set_ = false;
};

}  // namespace unmoor
