#include "desktop/camera.hpp"

#include "base/live_files.hpp"
#include "base/log.hpp"
#include "play/screenshots.hpp"
#include "play/texture_files.hpp"
#include "render/gl_errors.hpp"
#include "render/offscreen.hpp"
#include "render/renderer.hpp"
#include "ui/hud.hpp"

namespace unmoor {
namespace {

class OffscreenCamera final : public Camera {
public:
    OffscreenCamera(Client& client, std::unique_ptr<Renderer> renderer, Canvas canvas)
        : client_(client), renderer_(std::move(renderer)), hud_(client, std::move(canvas), settings_) {}

    Result<> shoot(const Shot& shot) override {
        UNMOOR_TRY(check_not_live(shot.path));
        const glm::ivec2 size(shot.width, shot.height);
        UNMOOR_LET(target, Offscreen::create(size, shot.samples));
        if (std::exchange(textures_, shot.textures) != shot.textures) {
            const ReadPack read =
                textures_.empty() ? ReadPack() : read_texture_pack(textures_, client_.replica()->content());
            for (const std::string& fault : read.faults) log::warning("{}", fault);
            renderer_->set_texture_pack(read.pack);
        }
        UNMOOR_TRY(renderer_->set_quality({shot.shadows, shot.anisotropy, shot.samples, shot.water}));
        if (shot.map) {
            hud_.screens().open_map();
            hud_.screens().map()->set_zoom(*shot.map);
            hud_.screens().map()->paint_all_at_once();
        }
        // Charts are asked for as they are drawn, so that is rehearsed until none is missing.
        for (bool waits = shot.map || client_.far_view(); waits;) {
            draw(shot, size, true);
            waits = !client_.charts().idle();
            UNMOOR_TRY(shot.exchange());
        }
        draw(shot, size, false);
        if (shot.map) hud_.screens().close();
        UNMOOR_LET(resolved, target.resolved());
        Bytes pixels = resolved.read_pixels();
        gl::log_errors();
        UNMOOR_TRY(write_png(shot.path, std::move(pixels), size));
        log::info("wrote {}", shot.path.string());
        return {};
    }

private:
    void draw(const Shot& shot, glm::ivec2 size, bool rehearses) {
        if (rehearses) {
            renderer_->ask_for_far_land();
        } else {
            renderer_->draw({.size = size,
                             .outlines = shot.hud,
                             .complete = true,
                             .perspective = static_cast<Perspective>(shot.perspective)});
            log::debug("drew {} quads in {} calls", renderer_->counts().quads, renderer_->counts().calls);
            hud_.draw_signs(*renderer_);
        }
        if (shot.map || (shot.hud && !rehearses)) {
            hud_.draw(*renderer_, {.size = size,
                                   .seconds = client_.replica()->pose_tick() * tick_seconds,
                                   .crosshair = shot.perspective == 0});
        }
    }

    Client& client_;
    fs::path textures_;
    std::unique_ptr<Renderer> renderer_;
    Settings settings_;
    Hud hud_;
};

}  // namespace

Result<std::unique_ptr<Camera>> make_camera(Client& client) {
    UNMOOR_LET(renderer, Renderer::create(client));
    UNMOOR_LET(canvas, Canvas::create());
    return std::unique_ptr<Camera>(std::make_unique<OffscreenCamera>(client, std::move(renderer), std::move(canvas)));
}

}  // namespace unmoor
