#pragma once

#include "model/menu.hpp"
#include "sim/blocks/site.hpp"

namespace unmoor {

// A player's open screen. The server holds every item; a client only says where it clicked.

/// Opens the screen of a block, if it has one.
bool open_menu(Site& site, Player& player);
/// Back to the player's own inventory. What was in the grid or on the pointer is put away, or dropped.
void close_menu(World& world, Player& player);
/// Closes it if its block is gone or out of reach.
void review_menu(World& world, Player& player);

void click_slot(World& world, Player& player, const SlotClick& click);
void fill_grid(World& world, Player& player, const Recipe& recipe, bool all);
/// On the sign that is open. The words fit a sign.
void write_sign(World& world, Player& player, const std::string& words);

MenuView view_of_menu(const World& world, const Player& player);

}  // namespace unmoor
