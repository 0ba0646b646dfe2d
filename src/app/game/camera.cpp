#include "app/game/camera.hpp"

#include <SDL3/SDL.h>

#include "base/log.hpp"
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
        const glm::ivec2 size(shot.width, shot.height);
        UNMOOR_LET(target, Offscreen::create(size));
        renderer_->draw({.size = size, .outlines = shot.hud, .complete = true});
        hud_.draw_signs(*renderer_);
        if (shot.hud) {
            hud_.draw(*renderer_, {.size = size, .seconds = client_.replica()->pose_tick() * tick_seconds});
        }

        Bytes pixels = target.read_pixels();
        const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> picture(
            SDL_CreateSurfaceFrom(size.x, size.y, SDL_PIXELFORMAT_RGB24, pixels.data(), size.x * 3),
            SDL_DestroySurface);
        if (!picture || !SDL_SavePNG(picture.get(), shot.path.c_str())) {
            return fail("{}: cannot be written: {}", shot.path.string(), SDL_GetError());
        }
        log::info("wrote {}", shot.path.string());
        return {};
    }

private:
    Client& client_;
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
