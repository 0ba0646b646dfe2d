#pragma once

#include "world/world.hpp"

// How a creature finds and follows the way that a move needs. A way to go is a share of its speed, in the world's axes.
namespace unmoor {

/// One tick of getting its feet to a goal, which may move. None once it cannot get any nearer. A path ends
/// `near_enough` metres short of the goal. A creature that is seated gets up.
std::optional<Vec3> travel(World& world, Actor& creature, WorldPos goal, double pace, double near_enough);

/// Looks briefly for a path toward a place that it need not reach, unless it has only just looked for one.
void roam_toward(World& world, Actor& creature, WorldPos goal);
bool has_route(const Actor& creature);
/// One tick along its path. The path is dropped at its end, and if the creature is stuck.
Vec3 follow_route(World& world, Actor& creature, double pace);

}  // namespace unmoor
