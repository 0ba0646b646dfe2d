#pragma once

#include "script/api.hpp"

// The calls for finding and owning things. `data/lua/voyage.lua` documents them.
namespace unmoor::lua {

/// Of a world, a player, a group and an entity.
std::span<const Function> origin_methods();
std::span<const Function> charting_methods();
std::span<const Function> owning_methods();
std::span<const Function> keeping_methods();

}  // namespace unmoor::lua
