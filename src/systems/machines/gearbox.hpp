#pragma once

#include "world/registry.hpp"

// A gearbox couples the two hinges nearest to it, by a joint between the groups that turn on them.
namespace unmoor {

void install_gearbox(Registry& registry);

}  // namespace unmoor
