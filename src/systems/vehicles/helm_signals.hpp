#pragma once

#include "systems/devices/device.hpp"

// Wires set a helm or a driver's seat, which then holds with nobody aboard.
namespace unmoor {

/// Makes a device of the helms or seats that have that behaviour, with these inputs and a seat's outputs.
void add_helm_device(Registry& registry, Behaviour behaviour);

void install_helm_signals(Registry& registry);

}  // namespace unmoor
