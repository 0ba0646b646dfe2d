#pragma once

#include "client/client.hpp"
#include "ui/gui.hpp"

namespace unmoor {

// Each of these shows a panel of the player's own slots, and above them those of what is open. Clicks go to the server,
// which moves the items.

/// Shows armour and a small crafting grid.
void show_inventory_slots(Gui& gui, Client& client, glm::vec2 corner);
/// Shows the crafting grid if there is one, and the block's slots in rows.
void show_plain_slots(Gui& gui, Client& client, glm::vec2 corner);
void show_furnace_slots(Gui& gui, Client& client, glm::vec2 corner);

constexpr glm::vec2 slots_panel_size{9 * style::slot_pitch + 2 * style::margin - 4.0F, 490.0F};

}  // namespace unmoor
