#include "app/game/game.hpp"

#include "app/game/input.hpp"
#include "audio/speakers.hpp"
#include "base/log.hpp"
#include "model/view.hpp"
#include "net/loopback.hpp"
#include "render/offscreen.hpp"
#include "render/renderer.hpp"
#include "server/server_thread.hpp"
#include "ui/hud.hpp"

namespace unmoor {
namespace {

/// The loading screen waits for the terrain within this many blocks.
constexpr int first_sight = 48;
/// After a longer stall, the ticks that were missed are given up.
constexpr double max_frame_seconds = 0.5;
/// For drivers that do not wait for the screen.
constexpr auto min_frame_time = std::chrono::milliseconds(3);

using Clock = std::chrono::steady_clock;

/// Counts frames over half a second at a time.
class FrameMeter {
public:
    /// Whether the rate was renewed.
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
    const Vec3 at = walker.footing.feet.xyz;
    const char* doing = !client.can_move() ? "waiting"
                        : walker.flying    ? "flying"
                        : walker.swimming  ? "swimming"
                        : walker.grounded  ? "standing"
                                           : "falling";
    const std::string frame =
        walker.footing.frame == VolumeId::world ? "the world" : text("group {}", raw(walker.footing.frame));
    return text("{:.0f} frames a second; {} at {:.2f} {:.2f} {:.2f} in {}", frame_rate, doing, at.x, at.y, at.z, frame);
}

/// Of the terrain that the loading screen waits for.
float share_loaded(const Client& client) {
    const std::vector<Int3> offsets = streamed_offsets(first_sight);
    const auto has_come = [&](Int3 offset) {
        const SectionPos pos = client.view_center() + offset;
        return !is_in_world(pos) || client.replica()->world().find(pos);
    };
    return static_cast<float>(std::ranges::count_if(offsets, has_come)) / static_cast<float>(offsets.size());
}

/// Draws the world into the window, by way of a picture with more samples if the settings ask for that.
class WorldPicture {
public:
    void draw(Renderer& renderer, Hud& hud, const Frame& frame, int samples) {
        if (samples != samples_ || frame.size != size_) {
            samples_ = samples;
            size_ = frame.size;
            target_.reset();
            if (Result<Offscreen> made = samples > 1 ? Offscreen::create(size_, samples) : Error()) {
                target_ = *std::move(made);
            }
        }
        if (target_) target_->bind();
        renderer.draw(frame);
        hud.draw_signs(renderer);
        if (target_) target_->show();
    }

private:
    std::optional<Offscreen> target_;
    int samples_ = 1;
    glm::ivec2 size_{0};
};

Result<Leaving> run_client(Desk& desk, Client& client, ServerThread& server) {
    while (!client.replica()) {
        std::this_thread::sleep_for(min_frame_time);
        UNMOOR_TRY(client.receive());
    }
    Window& window = desk.window();
    Settings& settings = desk.settings();
    UNMOOR_LET(renderer, Renderer::create(client));
    UNMOOR_LET(canvas, Canvas::create());
    Hud hud(client, std::move(canvas), settings);
    Input input(window, client, hud, settings);
    audio::Speakers speakers;
    WorldPicture picture;

    const Clock::time_point start = Clock::now();
    double previous = 0.0;
    double unticked = 0.0;
    bool loading = true;
    FrameMeter meter;
    while (!input.wants_to_quit() && !stop_requested() && !hud.screens().wants_to_leave()) {
        const Clock::time_point now = Clock::now();
        const double seconds = std::chrono::duration<double>(now - start).count();
        const double passed = std::min(seconds - std::exchange(previous, seconds), max_frame_seconds);
        input.poll();
        if (const Result<> saved = desk.follow_settings(hud.screens().is_in_settings()); !saved) {
            hud.notify(saved.error().message, seconds);
        }
        if (client.view_distance() != settings.view_distance()) client.set_view_distance(settings.view_distance());
        server.set_paused(hud.screens().is_paused());
        UNMOOR_TRY(client.receive());
        for (unticked += hud.screens().is_paused() ? 0.0 : passed; unticked >= tick_seconds;) {
            client.tick(input.take_controls());
            unticked -= tick_seconds;
        }
        client.flush();
        if (meter.count(seconds)) {
            log::debug("client: {}{}", status_of(client, meter.rate()), renderer->all_meshed() ? "" : "; meshing");
        }

        const double alpha = unticked / tick_seconds;
        const float loaded = loading ? share_loaded(client) : 1.0F;
        loading &= loaded < 1.0F || !client.can_move();
        speakers.update(client, alpha, settings.volume / 100.0);
        picture.draw(*renderer, hud,
                     {.size = window.size(),
                      .alpha = alpha,
                      .field_of_view = static_cast<float>(settings.fov),
                      .anisotropy = static_cast<float>(settings.anisotropic_filtering),
                      .wireframe = input.switches().wireframe,
                      .textured = input.switches().textures},
                     static_cast<int>(settings.msaa_samples));
        hud.draw(*renderer, {window.size(), seconds, !input.mouse_captured(),
                             input.switches().frame_rate ? status_of(client, meter.rate()) : "", input.pointer(),
                             loading ? std::optional(loaded) : std::nullopt});
        window.present();
        std::this_thread::sleep_until(now + min_frame_time);
    }
    return hud.screens().wants_to_leave() ? Leaving::to_the_title : Leaving::for_good;
}

}  // namespace

Result<Leaving> play_world(Desk& desk, std::unique_ptr<World> world, const std::string& player_name) {
    auto [near_end, far_end] = net::make_loopback();
    Client client(std::move(near_end), player_name, desk.settings().view_distance());
    auto server = std::make_unique<Server>(std::move(world));
    server->accept(std::move(far_end), true);
    ServerThread server_thread(std::move(server));
    Result<Leaving> played = run_client(desk, client, server_thread);
    // It is in the log if it fails, and is no reason to keep the world from being saved.
    std::ignore = desk.follow_settings(false);
    // If the server failed, that is why the client did.
    UNMOOR_TRY(server_thread.stop());
    log::info("saved");
    return played;
}

}  // namespace unmoor
