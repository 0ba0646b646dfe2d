#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// The pistons that want to move in a tick all plan on the blocks as they are, and only then does any of them move. So
/// no outcome depends on their order.
void install_pistons(Registry& registry);

}  // namespace unmoor
