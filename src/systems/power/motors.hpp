#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Has the motors and winches of joints draw power, except those that a device works, which draws for itself.
void install_motor_power(Registry& registry);

}  // namespace unmoor
