#include "desktop/game.hpp"

#include "base/log.hpp"
#include "base/profile.hpp"
#include "desktop/hosting.hpp"
#include "desktop/mod_list.hpp"
#include "net/loopback.hpp"
#include "play/play.hpp"
#include "script/mod_install.hpp"

namespace unmoor {
namespace {

/// Caps the frame rate for drivers that do not wait for the screen.
constexpr auto min_frame_time = std::chrono::milliseconds(3);
/// A slow frame rate while loading leaves the processor to the terrain.
constexpr auto loading_frame_time = std::chrono::milliseconds(50);

bool wants_to_end(Play& play) {
    return play.input().wants_to_quit() || stop_requested() || play.screens().wants_to_leave();
}

/// `hosting` is null for a guest. It also returns once the client is outdated.
Result<ExitReason> run_frames(Play& play, Client& client, Hosting* hosting, const FrameObserver& observer) {
    play.input().take_dropped_file = [&client](const fs::path& file) {
        if (!is_zip_name(file)) return false;
        const Result<std::string> news = install_dropped_zip(file);
        client.notify(news ? *news : printable(news.error().message));
        return true;
    };
    while (!wants_to_end(play) && !client.is_outdated()) {
        const auto now = std::chrono::steady_clock::now();
        UNMOOR_TRY(play.advance(steady_seconds()));
        if (hosting) hosting->follow(play.screens().invitation, play.screens().is_paused());
        play.show(observer != nullptr);
        if (observer && !play.is_loading() && !observer(client, play.renderer())) break;
        std::this_thread::sleep_until(now + (play.is_loading() ? loading_frame_time : min_frame_time));
    }
    return play.screens().wants_to_leave() ? ExitReason::to_the_title : ExitReason::for_good;
}

/// Takes the window's events while nothing is shown that could use them. Returns whether it is to close.
bool answer_idle_window(Window& window) {
    bool quits = false;
    while (const std::optional<WindowEvent> event = window.next_event()) {
        quits |= event->kind == WindowEvent::Kind::quit;
    }
    return quits;
}

Result<ExitReason> run_client(WindowSettings& window_settings, Client& client, Hosting* hosting,
                              const FrameObserver& observer) {
    for (std::optional<Play::Lasting> earlier;;) {
        while (!client.replica() || client.is_outdated()) {
            if (earlier && (answer_idle_window(window_settings.window()) || stop_requested())) {
                return ExitReason::for_good;
            }
            std::this_thread::sleep_for(min_frame_time);
            UNMOOR_TRY(client.receive());
        }
        UNMOOR_LET(play, Play::create(window_settings, client));
        if (earlier) play->carry_on(*earlier);
        Result<ExitReason> played = run_frames(*play, client, hosting, observer);
        if (!played || wants_to_end(*play) || !client.is_outdated()) return played;
        earlier = play->lasting();
    }
}

}  // namespace

Result<ExitReason> play_world(WindowSettings& window_settings, std::unique_ptr<World> world, const fs::path& folder,
                              const std::string& name, const FrameObserver& observer) {
    auto [near_end, far_end] = net::make_loopback();
    Client client(std::move(near_end), name, window_settings.settings().view_distance());
    Hosting hosting(std::move(world), folder, name, std::move(far_end));
    Result<ExitReason> played = run_client(window_settings, client, &hosting, observer);
    // A failure is logged, and is no reason to keep the world from being saved.
    std::ignore = window_settings.follow_settings(false);
    // If the server failed, that is why the client did.
    UNMOOR_TRY(hosting.stop());
    log::info("saved");
    return played;
}

Result<ExitReason> play_as_guest(WindowSettings& window_settings, Client& client) {
    Result<ExitReason> played = run_client(window_settings, client, nullptr, {});
    // A failure is logged.
    std::ignore = window_settings.follow_settings(false);
    return played;
}

}  // namespace unmoor
