#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// The systems of the base game. In each phase of the tick, and for each event, they take their turns in this order.
std::vector<System> base_systems();

/// What the core and those systems declare, for code that has no world at hand.
const Registry& base_registry();

}  // namespace unmoor
