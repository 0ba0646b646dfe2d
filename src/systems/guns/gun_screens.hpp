#pragma once

#include "systems/devices/device.hpp"

// The screen on which a gun is loaded, and what a gun adds to its panel.
namespace unmoor {

/// A right click. A creature has no use for a screen, and fires the gun.
bool use_gun(Site& block, Actor& user);

void describe_gun_panel(const Device& gun, Form& form);
void answer_gun_button(Device& gun, Actor& player, const Widget& button, bool is_press);

void install_gun_screens(Registry& registry);

}  // namespace unmoor
