#pragma once

#include "client/client.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// Hearts and armour above the left of `hotbar`, and hunger and air above its right.
void show_vitals(Gui& gui, const Client& client, const Rect& hotbar);
/// Tints the whole view: when hurt, on fire or asleep.
void show_condition(Gui& gui, const Client& client);

}  // namespace unmoor
