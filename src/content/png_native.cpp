#include <png.h>

#include "content/bitmap.hpp"

namespace unmoor {

Result<PngPixels> read_png(ByteSpan file, size_t max_pixels) {
    png_image image{.version = PNG_IMAGE_VERSION};
    const auto unreadable = [&] { return fail("it is no sound PNG file: {}", std::string(image.message)); };
    if (png_image_begin_read_from_memory(&image, file.data(), file.size()) == 0) return unreadable();
    const u32 width = image.width;
    const u32 height = image.height;
    if (size_t{width} * height > max_pixels) {
        png_image_free(&image);
        return fail("it is {} x {}, and there is room for only {} pixels", width, height, max_pixels);
    }
    image.format = PNG_FORMAT_RGBA;
    // Without this, 16-bit samples of a file that names no gamma would be taken for linear light.
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    PngPixels picture{static_cast<int>(width), static_cast<int>(height)};
    picture.pixels.resize(size_t{width} * height);
    if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) == 0) return unreadable();
    return picture;
}

}  // namespace unmoor
