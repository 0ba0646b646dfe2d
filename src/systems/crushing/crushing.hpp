#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Groups hurt the players and creatures that they come down on or run into, before those are pushed out of the way.
void install_crushing(Registry& registry);

}  // namespace unmoor
