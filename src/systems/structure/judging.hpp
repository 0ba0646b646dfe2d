#pragma once

#include <set>

#include "systems/structure/pile.hpp"
#include "systems/structure/state.hpp"
#include "systems/structure/verdict.hpp"

namespace unmoor {

/// All that the judgement of a group reads. It shares nothing that can change, so any thread may judge it.
struct LoadCase {
    /// Its first body is the group.
    LoadPile pile;
    std::function<double(const BlockState&)> bond_strength;
    Proof proof{};
    /// What its blocks weigh, as a multiple of what they usually do; and how much more for the moment. With a weight of
    /// 0, as afloat or on wheels, only what it carries is judged.
    double weight = 1.0;
    double shock = 1.0;
    /// The share of what it carries that reaches its supports. Fluid bears the rest.
    double load_share = 1.0;
    /// What the fluid in its pools weighs, as a multiple of what it usually does.
    double pool_weight = 1.0;
    /// As in `statics::Structure`.
    bool breaks_clean = false;
    /// It is to be braced for what it carries now.
    bool adopts_loads = false;
    /// The verdict is to list the strain of every block.
    bool lists_strains = false;
    /// The blocks that joints may hold up. They are supports too, unless something hangs from them.
    std::set<Cell> held;
};

Verdict judge(const LoadCase& load);

}  // namespace unmoor
