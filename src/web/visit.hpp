#pragma once

#include "play/front.hpp"
#include "play/play.hpp"
#include "ui/welcome_screen.hpp"

namespace unmoor {

/// All that the page shows: the welcome, joining, play, and coming back after the connection has been lost. The browser
/// has the main loop, so nothing here waits.
class Visit {
public:
    /// With a name it joins at once.
    Visit(WindowSettings window_settings, const std::string& name, const std::string& password);

    /// Runs a frame. One that is not `is_seen` only keeps the player in the world. An error ends the page.
    Result<> run_frame(bool is_seen);
    /// Lets go of all that belongs to an OpenGL context that has been lost. Until the next frame that is seen, only the
    /// client runs.
    void forget_graphics();

private:
    void join();
    void connect();
    /// Goes back to the welcome, or prepares to connect again.
    void lose_connection(const Error& error);
    void stop_playing();
    void leave();
    Result<> run_client(bool is_seen);
    Result<> play(bool is_seen);
    Result<> show_front();
    void show_waiting(Gui& gui, double seconds);
    void follow_welcome();

    WindowSettings window_settings_;
    WelcomeScreen welcome_;
    std::unique_ptr<Front> front_;
    std::unique_ptr<Client> client_;
    std::unique_ptr<Play> play_;
    std::optional<Play::Lasting> lasting_;
    /// Of a player who has been in the world: the tries since then, and the steady time of the next.
    std::optional<int> failed_tries_;
    std::optional<double> next_try_;
    /// The steady time of the latest tick that the client has had without `play_`.
    double unshown_tick_ = 0.0;
};

}  // namespace unmoor
