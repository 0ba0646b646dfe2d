#pragma once

#include "world/site.hpp"

// Under the rule `fuel`, the volumes that joints connect share one budget of power.
namespace unmoor {

/// A block asks for so many watts in this tick, as it does in each in which it works. Returns the share of them that it
/// gets, from 0 to 1, by which it is to slow. Without the rule that is 1. Holding still takes no power.
double draw_power(const Site& block, double watts);

void install_power(Registry& registry);

}  // namespace unmoor
