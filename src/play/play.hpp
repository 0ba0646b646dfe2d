#pragma once

#include "audio/speakers.hpp"
#include "play/heap_trimmer.hpp"
#include "play/input.hpp"
#include "play/screenshots.hpp"
#include "play/window_settings.hpp"
#include "play/world_picture.hpp"

namespace unmoor {

/// Counts frames over half a second at a time.
class FrameMeter {
public:
    /// Counts a frame, and returns whether the rate was updated.
    bool count(double seconds) {
        ++frames_;
        if (seconds - since_ < 0.5) return false;
        rate_ = std::exchange(frames_, 0) / (seconds - std::exchange(since_, seconds));
        return true;
    }
    double rate() const { return rate_; }

private:
    int frames_ = 0;
    double since_ = 0.0;
    double rate_ = 0.0;
};

/// Runs one client in the window, a frame at a time. Whoever has the main loop calls `advance`, and then `show`.
class Play {
public:
    /// What the window keeps when all that shows the world is made anew, as it is for a reload.
    struct Lasting {
        Invitation invitation;
        std::vector<std::string> chat_history;
        Input::Lasting input;
    };

    /// The client must have its replica. It and the settings must outlive this.
    static Result<std::unique_ptr<Play>> create(WindowSettings& window_settings, Client& client);
    Play(WindowSettings& window_settings, Client& client, std::unique_ptr<Renderer> renderer, Canvas canvas);

    Lasting lasting();
    void carry_on(const Lasting& earlier);

    /// Takes the input and the server's messages, and ticks the client. An error says why play is over. `clock` is
    /// any steady one, in seconds.
    Result<> advance(double clock);
    /// Draws a frame. The list of keys is hidden if it `is_watched` by a program, and not by a player.
    void show(bool is_watched = false);
    /// Takes the place of `show` while nobody can see the window.
    void stay_unseen();

    bool is_loading() const { return loading_; }
    Input& input() { return input_; }
    Screens& screens() { return hud_.screens(); }
    const Renderer& renderer() const { return *renderer_; }

private:
    void log_status();

    WindowSettings& window_settings_;
    Settings& settings_ = window_settings_.settings();
    Client& client_;
    std::unique_ptr<Renderer> renderer_;
    Hud hud_;
    Input input_{window_settings_.window(), client_, hud_, settings_};
    audio::Speakers speakers_;
    WorldPicture picture_{client_, *renderer_, hud_};
    Screenshots screenshots_;
    FrameMeter meter_;
    HeapTrimmer trimmer_;
    /// The clock at the first `advance`, the seconds from then to the latest, and those since the client's latest tick.
    std::optional<double> start_;
    double seconds_ = 0.0;
    double unticked_ = 0.0;
    bool loading_ = true;
};

}  // namespace unmoor
