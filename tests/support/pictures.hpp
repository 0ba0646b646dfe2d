#pragma once

#include <SDL3/SDL.h>

#include "support/process.hpp"

namespace unmoor::test {

class Picture {
public:
    explicit Picture(const fs::path& file) : surface_(SDL_LoadPNG(file.c_str()), SDL_DestroySurface) {
        if (!surface_) throw std::runtime_error(SDL_GetError());
    }
    glm::ivec2 size() const { return {surface_->w, surface_->h}; }
    Int3 at(int x, int y) const {
        glm::u8vec4 colour(0);
        SDL_ReadSurfacePixel(surface_.get(), x, y, &colour.r, &colour.g, &colour.b, &colour.a);
        return {colour.r, colour.g, colour.b};
    }

    /// Of the pixels within `reach` of one.
    Vec3 mean(int x, int y, int reach) const {
        const CellBox around{{x - reach, 0, y - reach}, {x + reach, 0, y + reach}};
        Vec3 sum(0.0);
        for (const Cell pixel : around) sum += Vec3(at(pixel.x, pixel.z));
        return sum / static_cast<double>(around.count());
    }

private:
    std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface_;
};

#define SKIP_WITHOUT_OPENGL(process)                                                       \
    if ((process).wait() == 1 && mentions((process).err(), "OpenGL 3.3 is not available")) \
    GTEST_SKIP() << (process).err()

}  // namespace unmoor::test
