#include "desktop/texture_export.hpp"

#include <SDL3/SDL.h>

#include "render/texture_pack.hpp"

namespace unmoor {

Result<int> write_texture_pack(const fs::path& folder, const Content& content) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) return fail("{}: cannot be made: {}", folder.string(), error.message());
    const std::vector<std::vector<std::string>> names = texture_names(content);
    int written = 0;
    for (size_t texture = 0; texture < names.size(); ++texture) {
        if (names[texture].empty()) continue;
        const fs::path file = folder / (names[texture].front() + ".png");
        if (fs::exists(file, error)) continue;
        Image image = painted_image(content, static_cast<TextureId>(texture));
        const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> picture(
            SDL_CreateSurfaceFrom(image.side, image.side, SDL_PIXELFORMAT_RGBA32, image.pixels.data(), image.side * 4),
            SDL_DestroySurface);
        if (!picture || !SDL_SavePNG(picture.get(), file.c_str())) {
            return fail("{}: cannot be written: {}", file.string(), SDL_GetError());
        }
        ++written;
    }
    return written;
}

}  // namespace unmoor
