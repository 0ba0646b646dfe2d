#pragma once

#include "world/world.hpp"

// Keeps signals from slowing the server. All that is connected, by wires or through blocks, is one circuit. A circuit
// whose work has not been paid for out of its player's allowance waits as a whole, so it still computes the same.
namespace unmoor {

/// One member of a set of these stands for a circuit: the one that is not `joined` to another.
struct CircuitPace {
    std::shared_ptr<CircuitPace> joined;
    u32 members = 1;
    /// How many of its debts are open.
    u32 unpaid = 0;
    /// Nominal microseconds since the last payment.
    double spent = 0.0;
    /// The player who pays. Those of nobody share an allowance.
    std::string account;
};
/// Null stands for a circuit of its own that has done nothing.
using PaceRef = std::shared_ptr<CircuitPace>;

/// Has `pace` point to the member that stands for its circuit.
CircuitPace& circuit_of(PaceRef& pace);
void join_circuits(PaceRef& a, PaceRef& b);
inline bool is_held_back(PaceRef& pace) {
    return pace && circuit_of(pace).unpaid > 0;
}
void charge_circuit(World& world, PaceRef& pace, double microseconds);
/// A connection has ended, so a circuit may have come apart.
void note_circuit_cut(World& world);

/// An event: circuits are to be worked out afresh. Listeners drop their `PaceRef`s, and join what is still connected.
struct CircuitsRegrouped {};

/// Hands out one tick's allowances.
void pay_for_circuits(World& world);

}  // namespace unmoor
