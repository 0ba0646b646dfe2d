#pragma once

#include "world/site.hpp"

namespace unmoor {

/// Drops an anchor or brings it up. One that finds no bottom stays up.
void set_anchor(Site& site, bool is_down);

}  // namespace unmoor
