#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Groups bear load and break under blows, builds that are cut off fall, and felled trees topple.
void install_structure(Registry& registry);

}  // namespace unmoor
