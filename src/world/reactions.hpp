#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Lets the blocks around a box that has changed react, and those around them in turn: fences join, torches drop,
/// sand begins to fall. Blocks that lose their support leave their drops if `drops` is set.
Result<> react_around(World& world, VolumeId id, std::span<const CellBox> changed, const Agent& by, bool drops = true);

}  // namespace unmoor
