#pragma once

#include "systems/vehicles/part_queries.hpp"

namespace unmoor {

/// Gives those who sit in a car its train's readings, what lies ahead on the line, and why it does not move.
void read_cab_gauges(const World& world, GaugesQuery& query);

}  // namespace unmoor
