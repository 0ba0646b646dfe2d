#pragma once

#include "desktop/events.hpp"
#include "desktop/game.hpp"
#include "desktop/mod_list.hpp"
#include "ui/title.hpp"

namespace unmoor {

/// The window while no world is being played.
class Lobby {
public:
    /// The settings and the content must outlive the lobby.
    static Result<std::unique_ptr<Lobby>> create(WindowSettings& window_settings, const Content& content);
    Lobby(WindowSettings& window_settings, const Content& content, Canvas canvas);

    /// Shows the title until the player asks for a world, or to quit. Requests to erase a world or choose its mods are
    /// handled on the way.
    TitleRequest ask();
    /// Shows an error on the title screen.
    void show_error(const Error& error);
    /// Shows a loading screen while another thread does the work. `share_done` is asked before each frame.
    void wait_for(std::string_view doing, const std::function<void()>& work,
                  const std::function<std::optional<float>()>& share_done = {});
    bool wants_to_quit() const { return quit_ || stop_requested(); }

private:
    void take_dropped_file(const fs::path& file);
    /// Passes each waiting event to a screen, and then draws it.
    void run_frame(const std::function<void(Gui&, double)>& screen);

    WindowSettings& window_settings_;
    const Content& content_;
    Canvas canvas_;
    ItemIcons icons_;
    /// There are no blocks on these screens.
    gl::Texture no_textures_;
    ScreenEvents events_;
    Title title_;
    ModsFolderWatch mods_watch_;
    std::chrono::steady_clock::time_point last_frame_;
    bool quit_ = false;
};

}  // namespace unmoor
