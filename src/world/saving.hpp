#pragma once

#include "sim/world.hpp"

namespace unmoor {

/// Starts to write all that has changed, off this thread, unless the last commit is still running. If that one
/// failed, `world.save_error` says why, and what it held is written with this one.
void begin_save(World& world);

/// Writes all that has changed, and returns once it is on disk.
Result<> save_now(World& world);

}  // namespace unmoor
