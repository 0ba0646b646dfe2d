#pragma once

#include <set>

#include "protocol/messages.hpp"
#include "world/world.hpp"

namespace unmoor {

// Telling a client of joints and of vehicles' moving parts. It drops a joint by itself when either group goes.

/// For a group that has just been sent. `known` are all that the client has.
void send_joints_and_gear(const World& world, const Group& group, const std::set<VolumeId>& known, ByteWriter& packet);
/// What has changed in this tick.
void send_joint_and_gear_changes(const World& world, const std::set<VolumeId>& known, ByteWriter& packet);

}  // namespace unmoor
