#pragma once

#include "world/site.hpp"

// The link tool's mode for wires: a click on a block with an output, and then on one with an input.
namespace unmoor {

/// If either block has several ports, it opens a screen to choose them. A wire that is there already is cut.
Result<> pick_for_wire(const Site& site, Actor& player, Face face);

void install_wiring_tool(Registry& registry);

}  // namespace unmoor
