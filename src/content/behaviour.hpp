#pragma once

#include <array>
#include <string_view>

#include "base/types.hpp"

namespace unmoor {

/// What a block does, as data names it. `model/behaviours.cpp` has a row of callbacks for each.
enum class Behaviour : u8 { connects, corners, opens, tall };

constexpr std::array<std::string_view, 4> behaviour_names{"connects", "corners", "opens", "tall"};

}  // namespace unmoor
