#pragma once

#include "world/site.hpp"

namespace unmoor {

/// The pump's right click, which starts or stops it, and its scheduled tick, which lifts a stroke of fluid overboard.
bool switch_pump(Site& site, Actor& player);
void run_pump(Site& site);

}  // namespace unmoor
