#pragma once

#include "model/menu.hpp"
#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

// A player's open screen. The server holds every item; a client only says where it clicked.

namespace behaviour {
constexpr Behaviour sign{"sign"};
}  // namespace behaviour

/// One kind of screen.
struct Screen {
    MenuLayout layout;
    /// Fills in what it shows besides its block's slots and text. May be null.
    void (*describe)(const World&, const Actor&, MenuView&) = nullptr;
};

/// A component of the registry. The window has a class `Screens`, whose destructor the linker would take for this
/// one's if they had one name.
struct ScreenRegistry;
using Screens = ScreenRegistry;
struct ScreenRegistry {
    std::map<MenuKind, Screen> all;

    /// One that no system has declared has no slots.
    Screen operator[](MenuKind kind) const { return all.contains(kind) ? all.at(kind) : Screen(); }
};

/// A component of an actor: the block whose screen they have open, unless `kind` is the inventory.
struct OpenMenu {
    MenuKind kind = screen::inventory;
    VolumeId volume{};
    Cell cell;
    BlockId block{};
    /// Counts the screens that they have opened.
    u32 serial = 0;
    /// As in `MenuView`.
    bool quiet = false;
};

/// Opens the screen of a block, if it has one.
bool open_menu(Site& site, Actor& player);
/// Back to the player's own inventory. What was in the grid or on the pointer is put away, or dropped.
void close_menu(World& world, Actor& player);
/// Closes it if its block is gone or out of reach.
void review_menu(World& world, Actor& player);

void click_slot(World& world, Actor& player, const SlotClick& click);
void fill_grid(World& world, Actor& player, const Recipe& recipe, bool all);
/// On the sign that is open. The words fit a sign.
void write_sign(World& world, Actor& player, const std::string& words);

MenuView view_of_menu(const World& world, const Actor& player);

void install_menus(Registry& registry);

}  // namespace unmoor
