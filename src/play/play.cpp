#include "play/play.hpp"

#include "base/log.hpp"
#include "base/profile.hpp"
#include "client/mod_catalogues.hpp"
#include "model/view.hpp"

namespace unmoor {
namespace {

/// The loading screen waits for the terrain within this many blocks.
constexpr int first_sight = 32;
/// After a longer stall than this, the ticks that were missed are given up.
constexpr double max_frame_seconds = 0.5;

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

}  // namespace

Result<std::unique_ptr<Play>> Play::create(WindowSettings& window_settings, Client& client) {
    const std::vector<std::string> faults = set_mod_catalogues(catalogues_of(client.replica()->content()));
    if (!faults.empty()) client.notify(faults.front());
    UNMOOR_LET(renderer, Renderer::create(client));
    UNMOOR_LET(canvas, Canvas::create());
    return std::make_unique<Play>(window_settings, client, std::move(renderer), std::move(canvas));
}

Play::Play(WindowSettings& window_settings, Client& client, std::unique_ptr<Renderer> renderer, Canvas canvas)
    : window_settings_(window_settings),
      client_(client),
      renderer_(std::move(renderer)),
      hud_(client, std::move(canvas), settings_, key_label) {
    log::debug("playing with view {}{}, shadows {}", settings_.view_distance(), settings_.lod_enabled ? " and far" : "",
               settings_.shadow_quality);
}

Play::Lasting Play::lasting() {
    return {screens().invitation, screens().chat().history(), input_.lasting()};
}

void Play::carry_on(const Lasting& earlier) {
    screens().invitation = earlier.invitation;
    screens().chat().history() = earlier.chat_history;
    input_.carry_on(earlier.input);
}

Result<> Play::advance(double clock) {
    UNMOOR_ZONE("input and messages");
    if (!start_) start_ = clock;
    const double seconds = clock - *start_;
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

void Play::log_status() {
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

void Play::stay_unseen() {
    speakers_.update(client_, 1.0, 0.0);
    // The list of what has changed would grow without end.
    renderer_->prepare();
}

void Play::show(bool is_watched) {
    UNMOOR_ZONE("show");
    const double alpha = unticked_ / tick_seconds;
    Window& window = window_settings_.window();
    const glm::ivec2 size = window.size();
    const Input::Switches& switches = input_.switches();
    const std::optional<FreeCamera>& free_camera = input_.free_camera();
    const float loaded = loading_ ? share_loaded(client_, renderer_->tiles()) : 1.0F;
    loading_ &= loaded < 1.0F || !client_.can_move();
    speakers_.update(client_, alpha, settings_.volume / 100.0);
    if (loading_) {
        window.begin_frame();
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
                       .shadow_distance = static_cast<float>(settings_.shadow_distance),
                       .when_planned = [&] { window.begin_frame(); }});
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
    window.take_text(hud_.text_area());
    loading_ ? window.present() : window.present_soon();
    mark_frame();
    trimmer_.follow(renderer_->tiles());
}

}  // namespace unmoor
