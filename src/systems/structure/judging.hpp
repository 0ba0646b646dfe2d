#pragma once

#include <set>

#include "systems/structure/state.hpp"
#include "systems/structure/verdict.hpp"
#include "voxel/grid.hpp"

namespace unmoor {

/// All that a judgement reads. It shares nothing that can change, so any thread may judge it.
struct LoadCase {
    Grid grid;
    /// The world and the other groups, where they touch its bounds.
    std::shared_ptr<const Volume> ground;
    std::vector<Grid> neighbours;
    std::function<double(const BlockState&)> bond_strength;
    Proof proof{};
    /// What its blocks weigh, as a multiple of what they usually do; and how much more for the moment.
    double weight = 1.0;
    double shock = 1.0;
    /// The blocks that joints hold. They are supports too, if it has any other.
    std::set<Cell> held;
};

/// A bond that is overloaded as built is made this many times as strong as it must be.
constexpr float brace_margin = 1.5F;

Verdict judge(const LoadCase& load);

}  // namespace unmoor
