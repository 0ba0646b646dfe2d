#include "app/game/game.hpp"

#include "app/game/input.hpp"
#include "audio/speakers.hpp"
#include "base/log.hpp"
#include "net/loopback.hpp"
#include "render/renderer.hpp"
#include "server/server_thread.hpp"
#include "ui/hud.hpp"

namespace unmoor {
namespace {

/// In blocks.
constexpr int view_distance = 240;
constexpr int software_view_distance = 112;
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

Result<> run_client(Window& window, Client& client) {
    while (!client.replica()) {
        std::this_thread::sleep_for(min_frame_time);
        UNMOOR_TRY(client.receive());
    }
    UNMOOR_LET(renderer, Renderer::create(client));
    UNMOOR_LET(canvas, Canvas::create());
    Hud hud(client, std::move(canvas));
    Input input(window, client, hud);
    audio::Speakers speakers;

    const Clock::time_point start = Clock::now();
    double previous = 0.0;
    double unticked = 0.0;
    FrameMeter meter;
    while (!input.wants_to_quit() && !stop_requested()) {
        const Clock::time_point now = Clock::now();
        const double seconds = std::chrono::duration<double>(now - start).count();
        unticked += std::min(seconds - std::exchange(previous, seconds), max_frame_seconds);

        input.poll();
        UNMOOR_TRY(client.receive());
        while (unticked >= tick_seconds) {
            client.tick(input.take_controls());
            unticked -= tick_seconds;
        }

        if (meter.count(seconds)) {
            log::debug("client: {}{}", status_of(client, meter.rate()), renderer->all_meshed() ? "" : "; meshing");
        }
        speakers.update(client, unticked / tick_seconds);
        renderer->draw({.size = window.size(), .alpha = unticked / tick_seconds});
        hud.draw_signs(*renderer);
        hud.draw(*renderer, {window.size(), seconds, !input.mouse_captured(),
                             input.shows_frame_rate() ? status_of(client, meter.rate()) : "", input.pointer()});
        window.present();
        std::this_thread::sleep_until(now + min_frame_time);
    }
    client.flush();
    return {};
}

}  // namespace

Result<> play_world(Window& window, std::unique_ptr<World> world, const std::string& player_name) {
    log::info("drawing with {}", gl::renderer_name());
    auto [near_end, far_end] = net::make_loopback();
    Client client(std::move(near_end), player_name,
                  gl::is_software_renderer() ? software_view_distance : view_distance);
    auto server = std::make_unique<Server>(std::move(world));
    server->accept(std::move(far_end), true);
    ServerThread server_thread(std::move(server));

    Result<> played = run_client(window, client);
    // If the server failed, that is why the client did.
    UNMOOR_TRY(server_thread.stop());
    log::info("saved");
    return played;
}

}  // namespace unmoor
