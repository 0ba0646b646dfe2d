#pragma once

#include "client/client.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// The panel of the player's own slots, and above them those of what is open: armour and a small grid, a crafting
/// table, a container or a furnace. Clicks go to the server, which moves the items.
void show_slots(Gui& gui, Client& client, glm::vec2 corner);

constexpr glm::vec2 slots_panel_size{9 * style::slot_pitch + 2 * style::margin - 4.0F, 490.0F};

}  // namespace unmoor
