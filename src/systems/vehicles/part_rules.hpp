#pragma once

#include "systems/vehicles/craft.hpp"

namespace unmoor {

/// What each of the base game's vehicle parts does, in the order in which they act.
std::vector<PartRule> base_part_rules();

}  // namespace unmoor
