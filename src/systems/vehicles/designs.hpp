#pragma once

#include "world/world.hpp"

namespace unmoor {

// The vehicles of `data/vehicles`.

/// Sorted.
std::vector<std::string> design_names();
/// It stands on the ground or floats on the water at that place. Returns the group that it is driven from.
Result<VolumeId> spawn_design(World& world, std::string_view name, WorldPos at, Face facing, const Agent& by = {});

}  // namespace unmoor
