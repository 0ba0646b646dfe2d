#pragma once

#include "systems/vehicles/handling.hpp"

namespace unmoor {

/// Metres ahead of its bow in which a craft can surely stop, or a plane can climb clear.
double stopping_range(const Handling& handling);
/// Whether the world has a solid block in its way within that many metres: ahead if `way` is 1, and astern if it is -1.
/// Land that is not loaded is judged by its generated height.
bool is_land_ahead(const Handling& handling, double way, double range);

}  // namespace unmoor
