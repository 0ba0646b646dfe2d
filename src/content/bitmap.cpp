#include "content/bitmap.hpp"

#include <png.h>

#include <charconv>
#include "content/json.hpp"

namespace unmoor {
namespace {

bool is_picture_side(size_t side) {
    return std::has_single_bit(side) && side <= Bitmap::max_side;
}

}  // namespace

glm::vec3 Bitmap::mean_colour() const {
    glm::vec4 sum(0.0F);
    for (const auto& [red, green, blue, alpha] : pixels) {
        sum += glm::vec4(red, green, blue, 255) * static_cast<float>(alpha);
    }
    return sum.a > 0.0F ? glm::vec3(sum) / sum.a : glm::vec3(0.0F);
}

Result<Bitmap> Bitmap::from_png(ByteSpan file) {
    png_image image{.version = PNG_IMAGE_VERSION};
    const auto unreadable = [&] { return fail("it is no sound PNG file: {}", std::string(image.message)); };
    if (png_image_begin_read_from_memory(&image, file.data(), file.size()) == 0) return unreadable();
    const u32 width = image.width;
    const u32 height = image.height;
    if (width != height || !is_picture_side(width)) {
        png_image_free(&image);
        return fail("it is {} x {}, and must be a square whose side is a power of two up to {}", width, height,
                    max_side);
    }
    image.format = PNG_FORMAT_RGBA;
    // Without this, 16-bit samples of a file that names no gamma would be taken for linear light.
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Bitmap picture{static_cast<int>(width)};
    picture.pixels.resize(size_t{width} * height);
    if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) == 0) return unreadable();
    // Holes take the mean colour of the rest, so that mipmaps do not darken toward them.
    const glm::u8vec3 mean(picture.mean_colour() * 255.0F + 0.5F);
    for (auto& pixel : picture.pixels) {
        if (pixel[3] == 0) pixel = {mean.r, mean.g, mean.b, 0};
    }
    return picture;
}

Result<Bitmap> Bitmap::from_text(const Json& digits) {
    const std::string* written = digits.as<std::string>();
    const auto side = written ? static_cast<size_t>(std::sqrt(static_cast<double>(written->size()) / 8.0)) : 0;
    if (!written || !is_picture_side(side) || written->size() != 8 * side * side) {
        return fail("must be the digits of a square whose side is a power of two up to {}", max_side);
    }
    Bitmap picture{static_cast<int>(side)};
    picture.pixels.resize(side * side);
    const char* next = written->data();
    for (auto& pixel : picture.pixels) {
        for (u8& channel : pixel) {
            if (std::from_chars(next, next + 2, channel, 16).ptr != next + 2) return fail("must be hexadecimal");
            next += 2;
        }
    }
    return picture;
}

std::string Bitmap::as_text() const {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string written;
    for (const auto& pixel : pixels) {
        for (const u8 channel : pixel) written += {digits[channel >> 4U], digits[channel & 15U]};
    }
    return written;
}

}  // namespace unmoor
