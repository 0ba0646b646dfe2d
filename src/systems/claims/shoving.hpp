#pragma once

#include "world/world.hpp"

// What may move a group that is claimed, or lies on claimed land.
namespace unmoor {

/// Whether a group stands fast when another runs into it or lies on it. Physics asks from its workers, during a step.
bool resists(const World& world, VolumeId group, VolumeId pusher);

/// Whether a player on foot, or with null a creature, may push a group that way. A stranger can nudge it, and not walk
/// it away.
bool may_nudge(const World& world, const Actor* player, Group& group, Vec3 direction);

/// Brings all that `resists` reads up to date, before a step.
void prepare_shoving(World& world);

}  // namespace unmoor
