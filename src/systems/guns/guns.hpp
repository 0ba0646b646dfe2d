#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// It comes before `blasts`, so that a shell bursts in the tick in which it strikes.
void install_guns(Registry& registry);

}  // namespace unmoor
