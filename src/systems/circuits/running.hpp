#pragma once

#include "world/world.hpp"

namespace unmoor {

/// One tick of all signal blocks. First every delay that ends acts on what its block saw in the tick before. Then dust
/// settles, and only then does any block look at its inputs again. So nothing depends on an order.
void step_circuits(World& world);

}  // namespace unmoor
