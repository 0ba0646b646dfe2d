#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Keeps the `WireMarks` of the players who hold the link tool.
void install_wire_marking(Registry& registry);

}  // namespace unmoor
