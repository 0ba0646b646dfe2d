#pragma once

#include "engine/simulation.hpp"

namespace unmoor::engine {

/// The simulation's kinds for some definitions, whose names and numbers are checked. They refer to `simulation`.
std::vector<unmoor::GroupKind> make_kinds(Simulation& simulation, const std::vector<GroupKind>& definitions);

}  // namespace unmoor::engine
