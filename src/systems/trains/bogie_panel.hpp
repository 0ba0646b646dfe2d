#pragma once

#include "world/site.hpp"

namespace unmoor {

/// A right click opens the panel, unless the player holds a block, which is then placed against this one.
bool open_panel_unless_building(Site& block, Actor& player);

/// Makes devices of bogies, and lets a seat assemble the car that it is on.
void install_bogie_panels(Registry& registry);

}  // namespace unmoor
