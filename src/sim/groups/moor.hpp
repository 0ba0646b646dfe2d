#pragma once

#include "sim/world.hpp"

namespace unmoor {

/// Sets a group back into the world, upright, at the nearest whole position and quarter turn. Its blocks keep their
/// data, and whoever is aboard keeps their place. It is refused, and nothing changes, if a solid block, a player or a
/// group is in the way. A closed hull is left dry. `at` chooses another place, which lies square to the grid of the
/// world.
Result<> moor(World& world, VolumeId id, std::optional<Pose> at = std::nullopt);

}  // namespace unmoor
