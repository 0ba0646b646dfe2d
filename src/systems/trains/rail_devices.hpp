#pragma once

#include "systems/trains/cars.hpp"

// The rails that take or give signals: switches, powered rails and detector rails.
namespace unmoor {

/// Turns on the detector rails that a bogie is on, or has passed in the last tick.
void trip_detector_rails(World& world, const GuidingBogie& bogie);

void install_rail_devices(Registry& registry);

}  // namespace unmoor
