#pragma once

#include "systems/circuits/graph.hpp"

// What presses plates and buttons, and trips wires.
namespace unmoor {

/// Whether an actor or a group is on it now.
bool is_sensor_pressed(World& world, const SignalGraph& graph, const SignalNode& sensor);

/// Stirs the sensors that something has come onto. It starts from actors and moving groups, so a sensor that nothing is
/// near costs nothing.
void stir_pressed_sensors(World& world, SignalGraph& graph);

/// Whether a projectile sticks in that button, whose shooter may use it.
bool holds_an_arrow(World& world, const SignalNode& button);
/// Presses the buttons that projectiles have lodged in since the last tick.
void press_buttons_by_arrows(World& world);

}  // namespace unmoor
