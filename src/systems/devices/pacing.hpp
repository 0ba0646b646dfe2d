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
    /// Above 0 while a step that it began in an earlier tick is not done.
    u32 unfinished = 0;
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
/// Whether it may not begin a step.
inline bool is_held_back(PaceRef& pace) {
    if (!pace) return false;
    const CircuitPace& circuit = circuit_of(pace);
    return circuit.unpaid + circuit.unfinished > 0;
}
/// Whether it may not go on with one either.
inline bool is_in_debt(PaceRef& pace) {
    return pace && circuit_of(pace).unpaid > 0;
}
void charge_circuit(World& world, PaceRef& pace, double microseconds);

/// Debts slow a circuit only afterwards, so each pass over the circuits also has a limit for each player.
void begin_signal_pass(World& world);
/// The nominal microseconds that a circuit may still spend in this pass. What it leaves undone waits for the next tick.
double room_in_pass(World& world, PaceRef& pace);
/// Takes room for work that is to be charged later in the tick.
void reserve_in_pass(World& world, PaceRef& pace, double microseconds);
/// Keeps the circuit from beginning another step in the next tick.
void note_unfinished_step(World& world, PaceRef& pace);

/// A connection has ended, so a circuit may have come apart.
void note_circuit_cut(World& world);

/// An event: circuits are to be worked out afresh. Listeners drop their `PaceRef`s, and join what is still connected.
struct CircuitsRegrouped {};

/// An event: listeners add the blocks that they would have to visit for that.
struct CircuitCensus {
    i64 blocks = 0;
};

/// Hands out one tick's allowances.
void pay_for_circuits(World& world);

}  // namespace unmoor
