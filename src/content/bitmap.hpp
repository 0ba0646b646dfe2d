#pragma once

#include <array>
#include <glm/glm.hpp>
#include <map>

#include "base/bytes.hpp"
#include "base/result.hpp"

namespace unmoor {

class Json;

/// A texture that a mod gives pixel by pixel.
struct Bitmap {
    static constexpr int max_side = 128;

    /// A power of two.
    int side = 0;
    /// RGBA, row by row from the top.
    std::vector<std::array<u8, 4>> pixels;

    /// The mean colour of the pixels that are not transparent, from 0 to 1.
    glm::vec3 mean_colour() const;

    /// Clients never see a PNG file: content holds the pixels as text, eight hexadecimal digits each.
    static Result<Bitmap> from_png(ByteSpan file);
    static Result<Bitmap> from_text(const Json& digits);
    std::string as_text() const;
};

using Bitmaps = std::map<std::string, Bitmap, std::less<>>;

}  // namespace unmoor
