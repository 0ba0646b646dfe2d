#pragma once

#include "world/registry.hpp"

// The signal blocks that power what is beside them.
namespace unmoor {

void install_circuits(Registry& registry);

}  // namespace unmoor
