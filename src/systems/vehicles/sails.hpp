#pragma once

#include "systems/vehicles/handling.hpp"

namespace unmoor {

/// From 0, in the eye of the wind, to 1.
double wind_angle_share(const Handling& handling);
/// Adds the forward and the heeling force of the sails.
void fill_sails(Handling& handling);
/// Why the sails do not drive it. Empty if nothing is wrong.
std::string trouble_with_sails(const Handling& handling);

}  // namespace unmoor
