#pragma once

#include "script/api.hpp"

namespace unmoor::lua {

/// Those of a world or a group.
std::span<const Function> signal_methods();
/// Those of a world.
std::span<const Function> wiring_methods();

}  // namespace unmoor::lua
