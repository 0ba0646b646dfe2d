#pragma once

#include "systems/circuits/graph.hpp"

// What presses plates and trips wires.
namespace unmoor {

/// Whether an actor or a group is on it now.
bool is_sensor_pressed(World& world, const SignalGraph& graph, const SignalNode& sensor);

/// Stirs the sensors that something has come onto. It starts from actors and moving groups, so a sensor that nothing is
/// near costs nothing.
void stir_pressed_sensors(World& world, SignalGraph& graph);

}  // namespace unmoor
