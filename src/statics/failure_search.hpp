#pragma once

#include <optional>

#include "statics/load_flow.hpp"

namespace unmoor::statics {

/// The work of `failure_of` in steps, for a caller that spreads it over time. Making it is a step too, and each takes
/// about as long. The structure must outlive it.
class FailureSearch {
public:
    explicit FailureSearch(const Structure& structure);
    FailureSearch(const FailureSearch&) = delete;
    FailureSearch& operator=(const FailureSearch&) = delete;

    /// Breaks the worst bond on each overloaded path. Returns true if that was the last round.
    bool run_round();

    /// Call one of these once, after the last round. The first divides a piece of more than `limit` cubes, and lists no
    /// cracks.
    Failure take_pieces(size_t limit);
    Failure take_pieces_and_cracks();

private:
    const Structure& structure_;
    BondGraph graph_;
    std::optional<LoadFlow> flow_;
    int round_ = 0;
    std::vector<bool> held_at_first_;
    /// For each cube, the neighbour that took most of its load before anything broke. Empty if nothing does break.
    std::vector<u32> first_bearers_;
    std::vector<bool> falling_;
    Failure failure_;
};

}  // namespace unmoor::statics
