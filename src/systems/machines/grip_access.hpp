#pragma once

#include "world/site.hpp"

namespace unmoor {

/// Whether a latch or a winch may take hold of that cell. Whoever drives its machine must be allowed to as well, or
/// they could use the rights of its builder.
Result<> check_grip_access(const Site& part, VolumeId volume, Cell cell);

}  // namespace unmoor
