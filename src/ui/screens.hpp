#pragma once

#include "ui/catalogue.hpp"
#include "ui/recipe_list.hpp"

namespace unmoor {

/// Which screen lies over the game, if any. The player opens their own; a block's screen and the one of death open
/// when the server says so.
class Screens {
public:
    explicit Screens(Client& client) : client_(client) {}

    /// The inventory, or in creative mode the catalogue.
    void open();
    /// Opens and closes what the server has.
    void follow_server();
    bool is_open() const { return page_ != Page::none; }

    /// Lays the open screen out, and acts on the event that `gui` has.
    void show(Gui& gui);

private:
    enum class Page : u8 { none, catalogue, inventory, statistics, block, death };

    void turn_to(Page page);
    void close();
    bool takes_typing() const;
    void show_tabs(Gui& gui);
    void show_items(Gui& gui);
    void show_sign(Gui& gui);
    void show_statistics(Gui& gui);
    void show_death(Gui& gui);

    Client& client_;
    Page page_ = Page::none;
    /// Of the latest block's screen that was opened.
    u32 serial_ = 0;
    Catalogue catalogue_;
    RecipeList recipes_;
    std::string sign_;
};

}  // namespace unmoor
