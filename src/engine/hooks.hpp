#pragma once

#include "engine/simulation.hpp"

namespace unmoor::engine {

/// The value of a hook. It throws if that is out of range.
double within(double value, double low, double high, std::string_view kind, std::string_view hook);

/// Puts the functions of a definition over those that a kind has. No exception of theirs enters the simulation: it is
/// kept as the fault of `simulation`.
void set_values_and_functions(unmoor::GroupKind& kind, const std::shared_ptr<const GroupKind>& def,
                              Simulation& simulation);

/// Applies only the hooks that are not functions. It throws for a number that is out of range.
void set_values(unmoor::GroupKind& kind, const GroupKind& def);

}  // namespace unmoor::engine
