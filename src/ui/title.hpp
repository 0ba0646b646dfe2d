#pragma once

#include <chrono>

#include "base/system.hpp"
#include "model/difficulty.hpp"
#include "model/player.hpp"
#include "ui/mods_screen.hpp"
#include "ui/settings_screen.hpp"

namespace unmoor {

/// One of the player's own saved worlds.
struct ListedWorld {
    fs::path folder;
    /// The time since the world was last saved.
    std::chrono::seconds age{0};
    /// The mods that the world has chosen.
    std::vector<std::string> mods;
};

/// What the player asks for on the screens outside a world.
struct TitleRequest {
    enum class What : u8 { quit, showcase, reset_showcase, open, create, erase, join, choose_mods };
    What what{};
    /// The folder of the world to open, erase or choose mods for.
    fs::path folder;
    /// The name of a new world, or of the player who joins.
    std::string name;
    std::string seed;
    std::string generator = "islands";
    GameMode mode = GameMode::survival;
    std::string address;
    std::string password;
    std::vector<std::string> mods;
    /// Empty until the player chooses. The game mode then decides.
    std::optional<bool> cheats;
    Difficulty difficulty = Difficulty::normal;
};

/// The title, and the pages behind it: the player's worlds, a new world, and the settings.
class Title {
public:
    /// `seconds` is any steady clock.
    void show(Gui& gui, Settings& settings, KeyLayout layout, double seconds);
    std::optional<TitleRequest> take_request() { return std::exchange(request_, std::nullopt); }
    bool is_in_settings() const { return page_ == Page::settings; }

    /// The player's worlds, the most recently saved first.
    std::vector<ListedWorld> worlds;
    /// True if the harbour has been visited, and so can be reset.
    bool has_showcase = false;
    ModsScreen mods;
    /// What has gone wrong. It is shown until the next click.
    std::vector<std::string> faults;

private:
    enum class Page : u8 { home, worlds, create, erase, reset, join, mods, settings };

    void show_home(Gui& gui, const Settings& settings, double seconds);
    void show_join(Gui& gui);
    void show_worlds(Gui& gui);
    void show_create(Gui& gui);
    void show_erase(Gui& gui);
    void show_reset(Gui& gui);
    void show_mods(Gui& gui);

    Page page_ = Page::home;
    std::optional<TitleRequest> request_;
    /// The request that the player is filling in or being asked to confirm.
    TitleRequest draft_;
    Layout layout_;
    /// The page that `layout_` is of.
    Page laid_out_ = Page::home;
    SettingsScreen settings_;
};

}  // namespace unmoor
