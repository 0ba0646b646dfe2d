#pragma once

#include "world/world.hpp"

// These rules say what may move a group that is claimed, or lies on claimed land. Without them a stranger's group could
// push or sink a ship.
namespace unmoor {

/// Whether a group stands fast when another runs into it or lies on it. Physics asks from its workers, during a step.
/// If each of two groups resists the other, the one that advances gives way.
bool resists(const World& world, VolumeId group, VolumeId pusher);

/// Whether a player on foot, or with null a creature, may push a group that way. A stranger can nudge it, and not walk
/// it away.
bool may_nudge(const World& world, const Actor* player, Group& group, Vec3 direction);

/// Brings all that `resists` reads up to date, before a step.
void prepare_shoving(World& world);

}  // namespace unmoor
