#pragma once

#include <chrono>

#include "base/system.hpp"
#include "model/player.hpp"
#include "ui/settings_screen.hpp"

namespace unmoor {

/// A world among the player's own.
struct ShelvedWorld {
    fs::path folder;
    /// Since it was last saved.
    std::chrono::seconds age{0};
    /// Those that it has chosen.
    std::vector<std::string> mods;
};

struct OfferedMod {
    std::string name;
    std::string description;
};

/// What the player asks for on the screens outside a world.
struct TitleOrder {
    enum class What : u8 { quit, showcase, reset_showcase, open, create, erase, join, choose_mods };
    What what{};
    /// Of the world to open, erase or choose mods for.
    fs::path folder;
    /// Of a new world, or of the player who joins.
    std::string name;
    std::string seed;
    std::string generator = "terrain";
    GameMode mode = GameMode::survival;
    std::string address;
    std::string password;
    std::vector<std::string> mods;
    /// Absent until the player chooses: they then go by the mode.
    std::optional<bool> cheats;
};

/// The title, and the pages behind it: the player's worlds, a new world, and the settings.
class Title {
public:
    /// `seconds` is any steady clock.
    void show(Gui& gui, Settings& settings, KeyLayout layout, double seconds);
    std::optional<TitleOrder> take_order() { return std::exchange(order_, std::nullopt); }
    bool is_in_settings() const { return page_ == Page::settings; }

    /// The latest first.
    std::vector<ShelvedWorld> worlds;
    /// The harbour has been visited, and so can be reset.
    bool has_showcase = false;
    /// Those that are installed, and where more would go.
    std::vector<OfferedMod> mods;
    fs::path mods_folder;
    /// What has gone wrong. It is shown until the next click.
    std::vector<std::string> faults;

private:
    enum class Page : u8 { home, worlds, create, erase, reset, join, mods, settings };

    void show_home(Gui& gui, const Settings& settings);
    void show_join(Gui& gui);
    void show_worlds(Gui& gui);
    void show_create(Gui& gui);
    void show_erase(Gui& gui);
    void show_reset(Gui& gui);
    void show_mods(Gui& gui);

    Page page_ = Page::home;
    std::optional<TitleOrder> order_;
    /// What is being filled in or asked about.
    TitleOrder draft_;
    bool on_seed_ = false;
    /// Which of those for joining has the keys.
    int field_ = 0;
    int first_world_ = 0;
    int first_mod_ = 0;
    SettingsScreen settings_;
};

}  // namespace unmoor
