#include "content/bitmap.hpp"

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

void Bitmap::tint_holes() {
    const glm::u8vec3 mean(mean_colour() * 255.0F + 0.5F);
    for (auto& pixel : pixels) {
        if (pixel[3] == 0) pixel = {mean.r, mean.g, mean.b, 0};
    }
}

Result<Bitmap> Bitmap::from_png(ByteSpan file) {
    UNMOOR_LET(read, read_png(file, size_t{max_side} * max_side * max_frames));
    if (!is_picture_side(read.width) || read.height % read.width != 0 || read.height / read.width > max_frames) {
        return fail(
            "it is {} x {}, and must be a square whose side is a power of two up to {}, or a column of up to {}",
            read.width, read.height, max_side, max_frames);
    }
    Bitmap picture{read.width, std::move(read.pixels)};
    picture.tint_holes();
    return picture;
}

Result<Bitmap> Bitmap::from_text(const Json& digits) {
    std::string_view written = digits.as<std::string>() ? std::string_view(*digits.as<std::string>()) : "";
    size_t count = 1;
    if (const size_t colon = written.find(':'); colon != std::string_view::npos) {
        std::from_chars(std::to_address(written.begin()), &written[colon], count);
        if (count < 1 || count > max_frames) return fail("must have from 1 to {} frames", max_frames);
        written.remove_prefix(colon + 1);
    }
    const auto side =
        static_cast<size_t>(std::sqrt(static_cast<double>(written.size()) / static_cast<double>(8 * count)));
    if (!is_picture_side(side) || written.size() != 8 * side * side * count) {
        return fail("must be the digits of a square whose side is a power of two up to {}", max_side);
    }
    Bitmap picture{static_cast<int>(side)};
    picture.pixels.resize(side * side * count);
    const char* next = std::to_address(written.begin());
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
    std::string written = frames() > 1 ? text("{}:", frames()) : "";
    for (const auto& pixel : pixels) {
        for (const u8 channel : pixel) written += {digits[channel >> 4U], digits[channel & 15U]};
    }
    return written;
}

}  // namespace unmoor
