#pragma once

#include "client/client.hpp"
#include "ui/bindings.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// For a player in a seat: speed, height and readings in the lower right corner.
void show_gauges(Gui& gui, const Client& client);
/// The keys that work there.
std::string seat_hint(const Client& client, const KeyLabels& keys);

}  // namespace unmoor
