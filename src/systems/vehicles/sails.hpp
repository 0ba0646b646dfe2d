#pragma once

#include "systems/vehicles/handling.hpp"

namespace unmoor {

// The sails of a craft that is driven. Its crew sets them by the throttle, trims them and spills their wind.

/// Whether it has cloth that its crew can set. On a craft with wheels or wings and no sail block, wool is bodywork.
bool has_sails(const Handling& handling);
void fill_sails(Handling& handling);
/// Why the sails do not drive it. Empty if nothing is wrong.
std::string trouble_with_sails(const Handling& handling);

}  // namespace unmoor
