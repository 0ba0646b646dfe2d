#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Droppers and dispensers.
void install_dispensers(Registry& registry);

}  // namespace unmoor
