#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Builds bear load, those that are cut off fall, and felled trees topple.
void install_structure(Registry& registry);

}  // namespace unmoor
