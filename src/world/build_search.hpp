#pragma once

#include <deque>
#include "world/world.hpp"

namespace unmoor {

/// A helm takes no more than this. Larger builds are assembled by box.
constexpr i64 max_helm_blocks = 262'144;
/// Nor a build that reaches into more bricks, which only a vast scaffold does. Each costs time in the one tick in which
/// the build changes hands.
constexpr size_t max_helm_bricks = 6144;

/// Finds the cells of the world that are joined to a block, itself included, through any of 26 neighbours, without the
/// natural ground: the blocks that were not built, and those that cannot be broken.
///
/// It stays within the chalk box that it begins in, and among the blocks that are chalked as the first is. Outside any
/// box, it leaves out the road that a build's wheels stand on, with all else that is lower than they are.
///
/// It loads the sections that it comes to, which can be spread over ticks.
class BuildSearch {
public:
    /// `within` may confine it.
    explicit BuildSearch(Cell start, std::function<bool(Cell)> within = {});

    /// Goes on until it has loaded `budget` sections, and returns whether it has finished. What it has
    /// found then is true of the world as it is, also if that has changed since an earlier call.
    Result<bool> advance(World& world, i64 budget);
    /// Whether no section that it has looked at has been written to since, and its chalk box is the same.
    bool is_current(const World& world) const;
    /// Those of a brick come together.
    std::vector<Cell> cells() const;
    /// Around the cells that it has found so far.
    const CellBox& bounds() const { return bounds_; }
    bool is_in_chalk_box() const { return !chalk_box_.empty(); }
    bool stands_on_road() const { return floor_.has_value(); }

private:
    struct Plot {
        BrickPos pos;
        /// The cells that are next to a built one, those of them that have been looked at, and those that are built.
        BrickMask reached;
        BrickMask seen;
        BrickMask built;
    };

    void restart();
    /// Goes on with the cells that it has reached, like `advance`.
    Result<bool> spread(World& world, i64 budget);
    /// Whether a search that has found these cells may go on to a built one.
    bool admits(Cell cell, const Section& section) const;
    /// Becomes the search for the vehicle alone, if the wheels that it has found stand on a road. Returns whether.
    bool leave_road(World& world, i64 budget);
    void reach(BrickPos pos, const BrickMask& cells);
    void reach_around(BrickPos pos, const BrickMask& built);
    /// Takes all that is joined to the plot's reached cells within its brick.
    void flood(World& world, size_t index);

    Cell start_;
    std::function<bool(Cell)> within_;
    CellBox chalk_box_;
    bool is_start_chalked_ = false;
    /// The layer of the wheels that stand on a road.
    std::optional<i32> floor_;
    /// Those that it has found since it last looked for a road.
    std::vector<Cell> wheels_;

    /// While a section is held here, a write to it makes another.
    std::unordered_map<SectionPos, std::shared_ptr<const Section>, GridPointHash> looked_at_;
    std::vector<Plot> plots_;
    std::unordered_map<BrickPos, size_t, GridPointHash> places_;
    /// Indices of the plots that have reached cells which have not been looked at.
    std::deque<size_t> waiting_;
    /// The rails and couplers that it has come to, each with the cell that holds it. They go only with that.
    std::vector<std::pair<Cell, Cell>> fixtures_;
    CellBox bounds_;
    CellBox searched_;
    i64 count_ = 0;
};

/// The whole of such a search at once.
Result<std::vector<Cell>> connected_build(World& world, Cell start, const std::function<bool(Cell)>& within = {});

}  // namespace unmoor
