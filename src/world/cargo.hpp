#pragma once

#include "world/world.hpp"

// The groups that a ship carries, and moving them with it when it is put in another place.
namespace unmoor {

/// Whether a group rests on another, or is in its hold.
bool lies_on(const World& world, const Group& group, const Group& base);

/// The groups that lie on a ship or in its hold, or are mounted on it, directly or through each other. It leaves out
/// those that are driven, held or fixed to the world, and those that the agent may not change.
std::vector<VolumeId> cargo_of(const World& world, const Group& ship, const Agent& by);

/// Puts a group at another pose, with its riders and joints, and gives it a velocity there.
void move_group(World& world, Group& group, const Pose& pose, const Velocity& velocity);

}  // namespace unmoor
