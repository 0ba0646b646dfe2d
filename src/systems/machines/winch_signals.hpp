#pragma once

#include "world/site.hpp"

// The panel and the signals of a winch.
namespace unmoor {

/// The m/s that its panel has it reel at.
double speed_of_winch(const Site& winch);

void install_winch_signals(Registry& registry);

}  // namespace unmoor
