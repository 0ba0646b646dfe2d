#pragma once

#include "world/site.hpp"

// Choosing what assembles: the item chalk, and the screen that it and a helm open.
namespace unmoor {

/// Opens the screen for the box that holds a block of the world.
void open_chalk_screen(const Site& block, Actor& player);

void install_chalk(Registry& registry);

}  // namespace unmoor
