#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Land, moored ships and groups can be a player's. This system answers the core's queries about who may change what.
void install_claims(Registry& registry);

}  // namespace unmoor
