#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// A player who holds the item of the role `stress_gauge` gets a `StressView` of the build that they look at.
void install_stress_gauge(Registry& registry);

}  // namespace unmoor
