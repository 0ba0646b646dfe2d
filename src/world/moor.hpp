#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Sets a group back into the world, upright, at the nearest whole position and quarter turn. Its blocks keep their
/// data, and its riders and its cargo keep their places on it. It is refused, and nothing changes, if a solid block, a
/// player or another group is in the way of it or of its cargo. A closed hull is left dry. `at` chooses another place,
/// which lies square to the grid of the world.
Result<> moor(World& world, VolumeId id, const Agent& by = {}, std::optional<Pose> at = std::nullopt);
/// Where mooring puts a group unless it is told otherwise.
Pose nearest_berth(const Group& group);
/// Loads up to `budget` sections of the terrain that `moor` would wait for. Returns whether all of that is loaded.
Result<bool> load_berth(World& world, VolumeId id, std::optional<Pose> at, size_t budget);

}  // namespace unmoor
