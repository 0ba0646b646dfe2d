#pragma once

#include "world/world.hpp"

// Working a group's bearing and winches from its seat.
namespace unmoor {

/// Whether a group turns on a bearing or has a winch.
bool has_machinery(const World& world, const Group& group);

/// Turns it, and reels its winches in for `forward` and out for back.
void work_machinery(World& world, const Group& group, const DriverInput& controls);

/// Has each of its winches let go, or else take hold of the group below it.
void toggle_winches(World& world, const Group& group, const Actor& driver);

}  // namespace unmoor
