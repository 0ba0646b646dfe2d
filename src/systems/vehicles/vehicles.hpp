#pragma once

#include "sim/world.hpp"

namespace unmoor {

/// Gives each vehicle its driver's orders, and keeps those that are ridden awake.
void take_orders(World& world);
/// One tick of an awake group's parts. Returns what they do to it.
physics::Load run_craft(World& world, Group& group);
/// The kg that its balloons can bear.
double balloon_lift(const Group& group);
/// What its seats show, and its helm.
Gauges gauges_of(const World& world, const Group& group);

}  // namespace unmoor
