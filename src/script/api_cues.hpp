#pragma once

#include "script/binding.hpp"

// The calls that play sounds, particles and animations. `data/lua/media.lua` documents them.
namespace unmoor::lua {

constexpr const char* cue_type = "unmoor.Cue";

/// Those of a world and a group.
std::span<const Function> volume_cue_methods();
std::span<const Function> entity_cue_methods();
/// Those by which a scene asks what its player has heard and seen.
std::span<const Function> player_cue_methods();
std::span<const Function> cue_methods();

}  // namespace unmoor::lua
