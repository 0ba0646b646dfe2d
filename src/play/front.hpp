#pragma once

#include "play/window_settings.hpp"
#include "window/screen_events.hpp"

namespace unmoor {

/// Runs the screens that have no world behind them, a frame at a time.
class Front {
public:
    /// It is called for each event and once more to be drawn, with the seconds of a steady clock.
    using Screen = std::function<void(Gui&, double)>;

    /// The settings must outlive it.
    Front(WindowSettings& window_settings, Canvas canvas)
        : window_settings_(window_settings), canvas_(std::move(canvas)), events_(window_settings.window()) {}

    /// Passes each waiting event to a screen, and then draws it.
    void run_frame(const Screen& screen);

    bool wants_to_quit() const { return quit_; }
    std::vector<fs::path> take_dropped_files() { return std::exchange(dropped_, {}); }

private:
    WindowSettings& window_settings_;
    Canvas canvas_;
    /// There are no items or blocks on these screens.
    Content no_content_;
    ItemIcons no_icons_;
    gl::Texture no_textures_;
    ScreenEvents events_;
    std::vector<fs::path> dropped_;
    double last_frame_ = 0.0;
    bool quit_ = false;
};

}  // namespace unmoor
