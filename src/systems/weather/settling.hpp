#pragma once

#include "world/world.hpp"

namespace unmoor {

namespace behaviour {
constexpr Behaviour melts{"melts"};
constexpr Behaviour cauldron{"cauldron"};
}  // namespace behaviour

/// Rain and snow work on one line of each loaded column every few ticks: so on each line once in 4,096 ticks.
void settle_precipitation(World& world);

}  // namespace unmoor
