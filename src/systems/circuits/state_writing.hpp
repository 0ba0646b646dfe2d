#pragma once

#include "systems/circuits/graph.hpp"

// Writes the states of signal blocks in bulk. They change no body, so of all that follows an edit only light and
// clients are left.
namespace unmoor {

void write_signal_states(World& world, SignalGraph& graph);

/// Lets light follow the lamps and torches that have changed, within a budget. A lamp itself always looks its state.
void pay_owed_light(World& world, SignalGraph& graph);
void pay_all_owed_light(World& world, SignalGraph& graph);

}  // namespace unmoor
