#pragma once

#include "systems/vehicles/handling.hpp"

namespace unmoor {

/// Metres ahead of its bow in which a craft can surely stop, or a plane can climb clear.
double stopping_range(const Handling& handling);
/// The metres that it can go in a direction before it meets a solid block of the world, if that is within `range`. On
/// wheels, a drop or deep water counts too. Land that is not loaded is judged by its generated height.
std::optional<double> distance_to_land(const Handling& handling, Vec3 direction, double range);

}  // namespace unmoor
