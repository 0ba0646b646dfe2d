#pragma once

#include "systems/claims/state.hpp"

// Who may change what. A claim is checked where blocks change, and not where a cause begins, since fire, lava and
// wreckage travel. So each change comes with its agent: a blast with whoever lit it, a fire with whoever keeps the
// place where it burns, and a blow with whoever drives or has thrown the group that deals it.
namespace unmoor {

/// The error says whose it is.
Result<> check_claims(const World& world, const Agent& by, VolumeId volume, const CellBox& box, Access access);

/// Whether `to` is in a claim and `from` is not. Fluid, a lost support and a neighbour's reaction have no culprit, so
/// they go by place, and do not pass such a border.
bool crosses_claim(const World& world, const Agent& by, Cell from, Cell to);

/// The owner of a claimed group, of the land or of the moored ship. Empty for nobody.
std::string find_keeper(const World& world, VolumeId volume, Cell cell);

}  // namespace unmoor
