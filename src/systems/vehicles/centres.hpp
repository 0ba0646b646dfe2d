#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Shows each driver the centres of mass, lift and thrust of their craft, while it stands still or they have its helm's
/// screen open.
void mark_centres(World& world);

}  // namespace unmoor
