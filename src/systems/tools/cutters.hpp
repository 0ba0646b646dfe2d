#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Drills, saws and harvesters.
void install_cutters(Registry& registry);

}  // namespace unmoor
