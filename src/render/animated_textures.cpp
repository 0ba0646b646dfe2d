#include "render/animated_textures.hpp"

#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// The steps in which a frame blends into the next.
constexpr i64 frame_blend_steps = 8;
/// The pixels that are written for one picture, which take about a millisecond. The rest wait for the next.
constexpr int animated_pixels_a_frame = 1 << 18;

using FramePixels = std::vector<std::array<u8, 4>>;

/// `step` counts `frame_blend_steps` to a frame. The picture is scaled up to `side`.
FramePixels animation_frame_at(const Bitmap& picture, i64 step, int side) {
    const int area = picture.side * picture.side;
    const int scale = side / picture.side;
    const i64 first = step / frame_blend_steps % picture.frames() * area;
    const i64 second = (step / frame_blend_steps + 1) % picture.frames() * area;
    const i64 part = step % frame_blend_steps;
    FramePixels pixels(static_cast<size_t>(side) * side);
    for (int at = 0; at < side * side; ++at) {
        const int source = at % side / scale + at / side / scale * picture.side;
        for (size_t channel = 0; channel < 4; ++channel) {
            pixels[at][channel] =
                static_cast<u8>((picture.pixels[first + source][channel] * (frame_blend_steps - part) +
                                 picture.pixels[second + source][channel] * part) /
                                frame_blend_steps);
        }
    }
    return pixels;
}

/// Replaces the first quarter of a square's pixels with its next mipmap.
void halve_frame(FramePixels& pixels, int side) {
    const int half = side / 2;
    for (int at = 0; at < half * half; ++at) {
        const int source = 2 * (at % half) + 2 * (at / half) * side;
        for (size_t channel = 0; channel < 4; ++channel) {
            int sum = 2;
            for (const int beside : {0, 1, side, side + 1}) sum += pixels[source + beside][channel];
            pixels[at][channel] = static_cast<u8>(sum / 4);
        }
    }
}

}  // namespace

AnimatedTextures::AnimatedTextures(const Content& content, const TexturePack& pack) {
    for (const AnimatedTexture& animation : content.media_index().animated) {
        if (!pack.images.contains(animation.texture)) all_.push_back({animation});
    }
}

void AnimatedTextures::show(double seconds, int side) {
    int budget = animated_pixels_a_frame;
    for (size_t left = all_.size(); left > 0 && budget > 0; --left, next_ = (next_ + 1) % all_.size()) {
        const AnimatedTexture& animation = all_[next_].animation;
        // The clock starts over after a year, so that the count of steps fits a whole number.
        const double frames = std::fmod(std::max(seconds, 0.0), 3.2e7) * animation.frames_per_second;
        const i64 step = animation.blends ? static_cast<i64>(frames * frame_blend_steps)
                                          : static_cast<i64>(frames) * frame_blend_steps;
        if (std::exchange(all_[next_].step, step) == step) continue;
        budget -= side * side;
        FramePixels pixels = animation_frame_at(*animation.picture, step, side);
        // The driver would make the mipmaps of every layer.
        for (int level = 0; side >> level > 0; ++level) {
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, raw(animation.texture), side >> level, side >> level, 1,
                            GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
            halve_frame(pixels, side >> level);
        }
    }
}

}  // namespace unmoor
