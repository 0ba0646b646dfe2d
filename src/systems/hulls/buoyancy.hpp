#pragma once

#include "world/world.hpp"

namespace unmoor {

/// All that fluid does to an awake group before a tick: floods it, and sets `record.load` to its lift, drag, damping
/// and the weight of its riders and of the fluid aboard.
void float_group(World& world, Group& group);

}  // namespace unmoor
