#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Has the builds under a group judged when it arrives on them, moves over them or comes to rest.
void install_moving_loads(Registry& registry);

}  // namespace unmoor
