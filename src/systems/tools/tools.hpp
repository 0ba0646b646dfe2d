#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Drills, saws, harvesters, hoppers, belts, droppers and dispensers.
void install_tools(Registry& registry);

}  // namespace unmoor
