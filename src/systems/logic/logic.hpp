#pragma once

#include "world/registry.hpp"

// The devices that work with numbers alone: gates, arithmetic, memory, timers and control loops.
namespace unmoor {

void install_gates(Registry& registry);
void install_timer(Registry& registry);
void install_pid(Registry& registry);

inline void install_logic(Registry& registry) {
    install_gates(registry);
    install_timer(registry);
    install_pid(registry);
}

}  // namespace unmoor
