#pragma once

#include "model/form.hpp"
#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

// A player's open screen. The server holds every item; a client only says where it clicked and what it entered.

namespace behaviour {
constexpr Behaviour sign{"sign"};
}  // namespace behaviour

/// One kind of screen.
struct Screen {
    std::shared_ptr<const Form> form;
    /// Fills in what changes while it is open. May be null.
    void (*describe)(const World&, const Actor&, Form&) = nullptr;

    Screen() : Screen(Form()) {}
    explicit Screen(Form described, void (*fill_in)(const World&, const Actor&, Form&) = nullptr)
        : form(std::make_shared<const Form>(std::move(described))), describe(fill_in) {}
};

/// A component of the registry.
struct ScreenRegistry {
    std::map<MenuKind, Screen> all;

    /// One that no system has declared is empty.
    const Screen& operator[](MenuKind kind) const;
};

/// A component of an actor: the screen that they have open.
struct OpenMenu {
    MenuKind kind = screen::inventory;
    VolumeId volume{};
    Cell cell;
    BlockId block{};
    /// Counts the screens that they have opened.
    u32 serial = 0;
    /// As in `MenuView`.
    bool quiet = false;
    /// It is bound to no block, and stays open wherever the player goes.
    bool is_free = false;
    /// With what the player has entered. Null stands for the form of `kind`. It must pass `check_form`.
    std::shared_ptr<const Form> form;

    bool has_block() const { return kind != screen::inventory && !is_free; }
};

// Events. The player's `OpenMenu` is that of the form during each.

struct FormOpened {
    Actor& player;
};

/// An answer has passed every check, and `widget` has its value; or a click has changed the slots that it shows.
struct FormAnswered {
    Actor& player;
    const Widget& widget;
    bool is_press = false;
};

struct FormClosing {
    Actor& player;
};

/// Opens the screen of a block, if it has one.
bool open_menu(Site& site, Actor& player);
/// Opens a form that has passed `check_form`. It is bound to the block at `site`, unless that is null.
void open_form(World& world, Actor& player, std::shared_ptr<const Form> form, const Site* site,
               MenuKind kind = screen::form);
/// Back to the player's own inventory. What was in the grid or on the pointer is put away, or dropped.
void close_menu(World& world, Actor& player);
/// Closes it if its block is gone or out of reach.
void review_menu(World& world, Actor& player);

void click_slot(World& world, Actor& player, const SlotClick& click);
void fill_grid(World& world, Actor& player, const Recipe& recipe, bool all);
/// On the sign that is open. The words fit a sign.
void write_sign(World& world, Actor& player, const std::string& words);

/// Fails, and changes nothing, unless the answer fits the form that is open and the player is not answering too fast.
Result<> answer_form(World& world, Actor& player, const FormAnswer& answer);

MenuView view_of_menu(const World& world, const Actor& player);
/// The form as the player is to see it now. Never null.
std::shared_ptr<const Form> form_of(const World& world, const Actor& player);

void install_menus(Registry& registry);

}  // namespace unmoor
