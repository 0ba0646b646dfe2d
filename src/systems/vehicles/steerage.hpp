#pragma once

#include "systems/vehicles/handling.hpp"

namespace unmoor {

/// What a helm does for a hull: it sculls, turns and parks.
void make_way(Handling& handling);
/// Fills and blows the ballast tanks.
void flood_tanks(Handling& handling, Steering& steering);

}  // namespace unmoor
