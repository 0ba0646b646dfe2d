#pragma once

#include "world/registry.hpp"

namespace unmoor {

/// Declares the helm's form, and gives the orders that its buttons stand for.
void install_helm_screen(Registry& registry);

}  // namespace unmoor
