#pragma once

#include "systems/vehicles/handling.hpp"

namespace unmoor {

/// What a helm does for a hull: it sculls, turns and parks.
void make_way(Handling& handling);
/// Fills and blows the ballast tanks, so that it dives, rises, or holds its depth. With nobody at the helm it surfaces.
void flood_tanks(World& world, Handling& handling, Steering& steering);
/// Why it does not dive. Empty if nothing is wrong.
std::string trouble_with_tanks(const Handling& handling);

}  // namespace unmoor
