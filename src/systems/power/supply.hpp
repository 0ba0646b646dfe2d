#pragma once

#include "world/site.hpp"

namespace unmoor {

/// A generator's rotor could give so many watts. They count in the next tick, in which it must be said again.
void offer_power(const Site& generator, double watts);

}  // namespace unmoor
