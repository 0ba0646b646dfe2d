#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Bogies, couplers, the rails that take and give signals, and the track tool. It comes after the vehicles.
void install_trains(Registry& registry);

}  // namespace unmoor
