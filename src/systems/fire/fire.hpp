#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Flames burn, spread and go out, in the world and on groups. Without this system nothing catches, and the flames that
/// a world has wait as they are.
void install_fire(Registry& registry);

}  // namespace unmoor
