#pragma once

#include "ui/builds_screen.hpp"
#include "ui/catalogue.hpp"
#include "ui/chat.hpp"
#include "ui/form_screen.hpp"
#include "ui/invite_screen.hpp"
#include "ui/map_screen.hpp"
#include "ui/settings_screen.hpp"

namespace unmoor {

/// Which screen lies over the game, if any. The player opens their own; a form and the screen of death open
/// when the server says so.
class Screens {
public:
    Screens(Client& client, Settings& settings, KeyLayout layout)
        : client_(client), settings_(settings), keys_{settings.keys, layout}, chat_(client), map_(client) {}

    const KeyLabels& keys() const { return keys_; }
    /// Whether hints name a gamepad's buttons.
    void name_pad_buttons(bool does) { keys_.of_pad = does; }

    /// The inventory, or in creative mode the catalogue.
    void open();
    /// With that much typed already.
    void open_chat(std::string start);
    void show_chat_log(Gui& gui, double seconds) { chat_.show_log(gui, seconds, page_ == Page::chat); }
    Chat& chat() { return chat_; }
    void open_builds();
    /// Takes up a file that has been dropped on the window, and gets out of its way.
    void take_file(const fs::path& file);
    void open_map();
    /// Null unless it is open.
    MapScreen* map() { return page_ == Page::map ? &map_ : nullptr; }
    void close();
    void pause() { turn_to(Page::pause); }
    bool is_paused() const { return page_ == Page::pause || page_ == Page::invite || is_in_settings(); }
    bool is_in_settings() const { return page_ == Page::settings; }
    /// The player has asked to go back to the title.
    bool wants_to_leave() const { return leaving_; }
    /// Opens and closes what the server has.
    void follow_server();
    bool is_open() const { return page_ != Page::none; }
    /// Whether the open screen hides the game.
    bool covers_game() const { return is_open() && page_ != Page::chat && !has_overlay(); }
    bool shows_crafting() const {
        return page_ == Page::inventory || (page_ == Page::form && client_.menu().grid_side == Recipe::max_side);
    }

    /// Lays the open screen out, and acts on the event that `gui` has.
    void show(Gui& gui);

    Invitation invitation;
    /// For forms, and for the HUD.
    Pictures pictures;

private:
    enum class Page : u8 {
        none,
        catalogue,
        inventory,
        statistics,
        form,
        death,
        chat,
        map,
        pause,
        settings,
        invite,
        builds
    };

    /// The open form leaves the game in view, and takes the place of the player's own pages.
    bool has_overlay() const { return client_.form().form().is_overlay; }
    void turn_to(Page page);
    bool is_closed_by(const GuiEvent& event) const;
    std::optional<u8> hotbar_key_of(const GuiEvent& event) const;
    /// The open form, or else the player's own pages with their tabs.
    void show_items(Gui& gui);
    layout::Element tabs();
    layout::Element statistics() const;
    void show_death(Gui& gui);
    void show_pause(Gui& gui);

    Client& client_;
    Settings& settings_;
    KeyLabels keys_;
    SettingsScreen settings_screen_;
    bool leaving_ = false;
    Page page_ = Page::none;
    /// Of the latest form that was opened.
    u32 serial_ = 0;
    BuildsScreen builds_;
    Catalogue catalogue_;
    FormScreen form_;
    Layout layout_;
    Chat chat_;
    MapScreen map_;
};

}  // namespace unmoor
