#pragma once

#include "client/client.hpp"
#include "ui/bindings.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// For a player in a seat: speed, height and readings in the lower right corner.
void show_gauges(Gui& gui, const Client& client);
/// Returns the hint that lists the keys which work in the player's seat.
std::string seat_hint(const Client& client, const KeyLabels& keys);

}  // namespace unmoor
