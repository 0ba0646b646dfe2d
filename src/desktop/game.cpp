#include "desktop/game.hpp"

#include <SDL3/SDL.h>

#include "audio/speakers.hpp"
#include "base/log.hpp"
#include "base/profile.hpp"
#include "client/mod_catalogues.hpp"
#include "desktop/allocator.hpp"
#include "desktop/hosting.hpp"
#include "desktop/input.hpp"
#include "desktop/screenshots.hpp"
#include "desktop/world_picture.hpp"
#include "model/view.hpp"
#include "net/loopback.hpp"
#include "ui/hud.hpp"

namespace unmoor {
namespace {

/// The loading screen waits for the terrain within this many blocks.
constexpr int first_sight = 32;
/// After a longer stall than this, the ticks that were missed are given up.
constexpr double max_frame_seconds = 0.5;
/// Caps the frame rate for drivers that do not wait for the screen.
constexpr auto min_frame_time = std::chrono::milliseconds(3);
/// A slow frame rate while loading leaves the processor to the terrain.
constexpr auto loading_frame_time = std::chrono::milliseconds(50);

using Clock = std::chrono::steady_clock;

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

std::string status_of(const Client& client, double frame_rate) {
    const Walker& walker = client.walker();
    // Feet on the ground may be a rounding error under it.
    const Vec3 at = walker.footing.feet.xyz + 1e-6;
    const char* doing = !client.can_move() ? "waiting"
                        : client.seating() ? (client.is_driving() ? "driving" : "sitting")
                        : walker.noclip    ? "in noclip"
                        : walker.flying    ? "flying"
                        : walker.swimming  ? "swimming"
                        : walker.grounded  ? "standing"
                                           : "falling";
    const std::string frame =
        walker.footing.frame == VolumeId::world ? "the world" : text("build {}", raw(walker.footing.frame));
    return text("{:.0f} frames a second; {} at {:.2f} {:.2f} {:.2f} in {}", frame_rate, doing, at.x, at.y, at.z, frame);
}

/// The fraction that has arrived of the terrain that the loading screen waits for.
float share_loaded(const Client& client, const TileMeshes& tiles) {
    float wanted = 0.0F;
    float done = 0.0F;
    for (const Int3 offset : streamed_offsets(first_sight)) {
        const SectionPos pos = client.view_center() + offset;
        if (!is_in_world(pos)) continue;
        wanted += 1.0F;
        done += (is_in_view(offset, first_sight) ? tiles.world().contains(pos)
                                                 : client.replica()->world().find(pos) != nullptr)
                    ? 1.0F
                    : 0.0F;
    }
    return wanted > 0.0F ? done / wanted : 1.0F;
}

/// What the window keeps through a reload, for which all that shows the world is made anew.
struct AcrossReload {
    Invitation invitation;
    std::vector<std::string> chat_history;
    Input::Lasting input;
};

/// Runs one client in the window, a frame at a time.
class Play {
public:
    Play(WindowSettings& window_settings, Client& client, std::unique_ptr<Renderer> renderer, Canvas canvas)
        : window_settings_(window_settings),
          client_(client),
          renderer_(std::move(renderer)),
          hud_(client, std::move(canvas), settings_, key_label) {}

    AcrossReload across_reload() {
        return {hud_.screens().invitation, hud_.screens().chat().history(), input_.lasting()};
    }
    void carry_on(const AcrossReload& earlier) {
        hud_.screens().invitation = earlier.invitation;
        hud_.screens().chat().history() = earlier.chat_history;
        input_.carry_on(earlier.input);
    }
    bool wants_to_end() { return input_.wants_to_quit() || stop_requested() || hud_.screens().wants_to_leave(); }

    /// `hosting` is null for a guest. It also returns once the client is outdated.
    Result<ExitReason> run(Hosting* hosting, const FrameObserver& observer) {
        log::debug("playing with view {}{}, shadows {}", settings_.view_distance(),
                   settings_.lod_enabled ? " and far" : "", settings_.shadow_quality);
        const Clock::time_point start = Clock::now();
        while (!wants_to_end() && !client_.is_outdated()) {
            const Clock::time_point now = Clock::now();
            UNMOOR_TRY(advance(std::chrono::duration<double>(now - start).count()));
            if (hosting) hosting->follow(hud_.screens().invitation, hud_.screens().is_paused());
            show(observer != nullptr);
            trimmer_.follow(renderer_->tiles());
            if (observer && !loading_ && !observer(client_, *renderer_)) break;
            std::this_thread::sleep_until(now + (loading_ ? loading_frame_time : min_frame_time));
        }
        return hud_.screens().wants_to_leave() ? ExitReason::to_the_title : ExitReason::for_good;
    }

private:
    Result<> advance(double seconds) {
        UNMOOR_ZONE("input and messages");
        const double passed = std::min(seconds - std::exchange(seconds_, seconds), max_frame_seconds);
        input_.poll(passed);
        if (const Result<> saved = window_settings_.follow_settings(hud_.screens().is_in_settings()); !saved) {
            hud_.notify(saved.error().message, seconds);
        }
        UNMOOR_TRY(picture_.follow(settings_, window_settings_.window().size(), seconds));
        UNMOOR_TRY(client_.receive());
        const Invitation& invitation = hud_.screens().invitation;
        const bool stands_still = hud_.screens().is_paused() && invitation.is_possible && !invitation.is_open();
        for (unticked_ += stands_still ? 0.0 : passed; unticked_ >= tick_seconds;) {
            client_.tick(input_.take_controls());
            unticked_ -= tick_seconds;
        }
        client_.flush();
        if (meter_.count(seconds) && !loading_) log_status();
        return {};
    }

    void log_status() {
        const MapScreen* map = hud_.screens().map();
        const ItemStack held = client_.inventory().held();
        log::debug("client: {}; {} others near; holding {}{}{}{}", status_of(client_, meter_.rate()),
                   client_.replica()->remote_players().size(),
                   held ? text("{} {}", held.count, client_.replica()->content()[held.item].name) : "nothing",
                   client_.placer().is_aiming() ? "; a ghost of " + printable(client_.placer().name()) : "",
                   renderer_->tiles().idle() ? "" : "; meshing",
                   map ? text("; map of {:.0f} {:.0f}, zoom {:.2f}", std::floor(map->middle().x),
                              std::floor(map->middle().y), map->zoom())
                       : "");
    }

    /// Draws a frame. The list of keys is hidden while a `FrameObserver` is in charge.
    void show(bool is_watched) {
        UNMOOR_ZONE("show");
        const double alpha = unticked_ / tick_seconds;
        const glm::ivec2 size = window_settings_.window().size();
        const Input::Switches& switches = input_.switches();
        const std::optional<FreeCamera>& free_camera = input_.free_camera();
        const float loaded = loading_ ? share_loaded(client_, renderer_->tiles()) : 1.0F;
        loading_ &= loaded < 1.0F || !client_.can_move();
        speakers_.update(client_, alpha, settings_.volume / 100.0);
        if (loading_) {
            renderer_->prepare();
        } else {
            picture_.draw({.size = size,
                           .alpha = alpha,
                           .field_of_view = static_cast<float>(settings_.fov),
                           .outlines = !switches.hidden && !free_camera,
                           .wireframe = switches.wireframe,
                           .textured = switches.textures,
                           .perspective = switches.perspective,
                           .camera = free_camera ? std::optional(free_camera->viewpoint(alpha)) : std::nullopt,
                           .shadow_distance = static_cast<float>(settings_.shadow_distance)});
        }
        hud_.draw(*renderer_,
                  {.size = size,
                   .seconds = seconds_,
                   .help = !input_.mouse_captured() && !is_watched,
                   .status = switches.frame_rate || switches.debug ? status_of(client_, meter_.rate()) : "",
                   .pointer = input_.pointer(),
                   .loaded = loading_ ? std::optional(loaded) : std::nullopt,
                   .debug = switches.debug,
                   .hidden = switches.hidden,
                   .crosshair = !free_camera && (client_.is_driving() ? switches.perspective == Perspective::first
                                                                      : switches.perspective != Perspective::front),
                   .pad_points = input_.pad_points(),
                   .free_camera = free_camera.has_value()});
        if (input_.take_screenshot_wish()) screenshots_.take(size);
        if (std::optional<std::string> notice = screenshots_.take_notice()) client_.notify(*std::move(notice));
        window_settings_.window().take_text(hud_.text_area());
        window_settings_.window().present();
        mark_frame();
    }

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
    /// Seconds since play began, and since the client's latest tick.
    double seconds_ = 0.0;
    double unticked_ = 0.0;
    bool loading_ = true;
};

/// Has `tr` use the catalogues that have come with the world, and names the first fault in them.
void use_mod_catalogues(Client& client) {
    const std::vector<std::string> faults = set_mod_catalogues(catalogues_of(client.replica()->content()));
    if (!faults.empty()) client.notify(faults.front());
}

/// Takes the window's events while nothing is shown that could use them. Returns whether it is to close.
bool answer_idle_window() {
    bool quits = false;
    for (SDL_Event event; SDL_PollEvent(&event);) quits |= event.type == SDL_EVENT_QUIT;
    return quits;
}

Result<ExitReason> run_client(WindowSettings& window_settings, Client& client, Hosting* hosting,
                              const FrameObserver& observer) {
    for (std::optional<AcrossReload> earlier;;) {
        while (!client.replica() || client.is_outdated()) {
            if (earlier && (answer_idle_window() || stop_requested())) return ExitReason::for_good;
            std::this_thread::sleep_for(min_frame_time);
            UNMOOR_TRY(client.receive());
        }
        use_mod_catalogues(client);
        UNMOOR_LET(renderer, Renderer::create(client));
        UNMOOR_LET(canvas, Canvas::create());
        Play play(window_settings, client, std::move(renderer), std::move(canvas));
        if (earlier) play.carry_on(*earlier);
        Result<ExitReason> played = play.run(hosting, observer);
        if (!played || play.wants_to_end() || !client.is_outdated()) return played;
        earlier = play.across_reload();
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
