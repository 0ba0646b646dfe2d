#pragma once

#include "systems/circuits/graph.hpp"

// Keeps the graph of signals in step with the cells, through edits, loading and moves.
namespace unmoor {

/// Takes in all that has been noted. No blocks may be in the middle of a move. It changes no cell.
SignalGraph& follow_signal_edits(World& world);

}  // namespace unmoor
