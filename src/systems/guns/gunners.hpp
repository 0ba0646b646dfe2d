#pragma once

#include "systems/devices/device.hpp"

// A gunner aims with their look and fires with a click. They sit in a seat beside the gun, or man it on foot.
namespace unmoor {

/// Has a player who is on foot work that gun, until they sneak or walk away.
void man_gun(const Device& gun, Actor& player);

void install_gunners(Registry& registry);

}  // namespace unmoor
