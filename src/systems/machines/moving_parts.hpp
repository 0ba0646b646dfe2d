#pragma once

#include "world/registry.hpp"

// The blocks that move what is built on their face to a target: the slider, the servo bearing, the powered hinge and
// the spring.
namespace unmoor {

void install_moving_parts(Registry& registry);

}  // namespace unmoor
