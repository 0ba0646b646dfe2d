#pragma once

#include "systems/hulls/swell.hpp"

namespace unmoor {

/// Lets one tick's fluid through a group's openings, and levels its pools. Whether enough moved to keep it awake.
bool flood_group(World& world, Group& group, const Swell& swell);

}  // namespace unmoor
