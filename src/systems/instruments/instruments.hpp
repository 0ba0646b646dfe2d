#pragma once

#include "world/registry.hpp"

// The devices that measure, transmit and show numbers.
namespace unmoor {

void install_sensors(Registry& registry);
void install_distance_sensor(Registry& registry);
void install_radios(Registry& registry);
void install_displays(Registry& registry);

inline void install_instruments(Registry& registry) {
    install_sensors(registry);
    install_distance_sensor(registry);
    install_radios(registry);
    install_displays(registry);
}

}  // namespace unmoor
