#pragma once

#include "world/registry.hpp"

// Notes the events that concern the graph of signals, and saves what is under way in it.
namespace unmoor {

void install_signal_notes(Registry& registry);

}  // namespace unmoor
