#pragma once

#include "world/registry.hpp"

// Generators that wind and water turn, and pumps that run on power.
namespace unmoor {

void install_generators(Registry& registry);
/// It adds to the pump of the system `hulls`.
void install_powered_pumps(Registry& registry);

/// Its listeners must come after those of `vehicles`.
inline void install_mills(Registry& registry) {
    install_generators(registry);
    install_powered_pumps(registry);
}

}  // namespace unmoor
