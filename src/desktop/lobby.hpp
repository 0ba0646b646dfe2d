#pragma once

#include "desktop/game.hpp"
#include "desktop/mod_list.hpp"
#include "play/front.hpp"
#include "ui/title.hpp"

namespace unmoor {

/// The window while no world is being played.
class Lobby {
public:
    /// The settings must outlive the lobby.
    static Result<std::unique_ptr<Lobby>> create(WindowSettings& window_settings);
    Lobby(WindowSettings& window_settings, Canvas canvas);

    /// Shows the title until the player asks for a world, or to quit. Requests to erase a world or choose its mods are
    /// handled on the way.
    TitleRequest ask();
    /// Shows an error on the title screen.
    void show_error(const Error& error);
    /// Shows a loading screen while another thread does the work. `share_done` is asked before each frame.
    void wait_for(std::string_view doing, const std::function<void()>& work,
                  const std::function<std::optional<float>()>& share_done = {});
    bool wants_to_quit() const { return front_.wants_to_quit() || stop_requested(); }

private:
    void take_dropped_file(const fs::path& file);
    void run_frame(const Front::Screen& screen);

    WindowSettings& window_settings_;
    Front front_;
    Title title_;
    ModsFolderWatch mods_watch_;
};

}  // namespace unmoor
