#pragma once

#include "model/waves.hpp"
#include "world/world.hpp"

// The wind raises waves on the sea, where it is deep and open.
namespace unmoor {

/// The `ExposureGrid` round a place as tagged bytes, for a client that is there. It is empty where all is calm, and on
/// a live server while the workers are still charting the place.
Bytes exposure_around(const World& world, WorldPos place);

void install_sea(Registry& registry);

}  // namespace unmoor
