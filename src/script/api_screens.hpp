#pragma once

#include "script/binding.hpp"

// Forms and the HUD, as `data/lua/screens.lua` documents them.
namespace unmoor::lua {

std::span<const Function> form_functions();
/// Of a player.
std::span<const Function> form_methods();
/// Of a player and of a world.
std::span<const Function> hud_methods();
/// Those by which a scripted player reads and answers what their client has been sent.
std::span<const Function> screen_puppet_methods();

}  // namespace unmoor::lua
