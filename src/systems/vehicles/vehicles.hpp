#pragma once

#include "world/world.hpp"

namespace unmoor {

void install_vehicles(Registry& registry);
/// The kg that its balloons can bear.
double balloon_lift(const Group& group);
/// What its seats show, and its helm.
Gauges gauges_of(const World& world, const Group& group);

}  // namespace unmoor
