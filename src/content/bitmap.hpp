#pragma once

#include <array>
#include <glm/glm.hpp>
#include <map>

#include "base/bytes.hpp"
#include "base/result.hpp"

namespace unmoor {

class Json;

struct PngPixels {
    int width = 0;
    int height = 0;
    /// RGBA, row by row from the top.
    std::vector<std::array<u8, 4>> pixels;
};

/// A picture of more than `max_pixels` is refused before it is decoded.
Result<PngPixels> read_png(ByteSpan file, size_t max_pixels);

/// A texture that a mod gives pixel by pixel: one square, or the frames of an animation.
struct Bitmap {
    static constexpr int max_side = 128;
    static constexpr int max_frames = 64;

    /// A power of two.
    int side = 0;
    /// RGBA, row by row from the top, and frame after frame.
    std::vector<std::array<u8, 4>> pixels;

    int frames() const { return static_cast<int>(pixels.size()) / (side * side); }
    /// Gives holes the mean colour of the rest, so that mipmaps do not darken toward them.
    void tint_holes();
    /// The mean colour of the pixels that are not transparent, from 0 to 1.
    glm::vec3 mean_colour() const;

    /// Clients never see a PNG file: content holds the pixels as text, eight hexadecimal digits each. An
    /// animation begins with the number of its frames and a colon.
    static Result<Bitmap> from_png(ByteSpan file);
    static Result<Bitmap> from_text(const Json& digits);
    std::string as_text() const;
};

using Bitmaps = std::map<std::string, Bitmap, std::less<>>;

}  // namespace unmoor
