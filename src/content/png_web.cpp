// A browser's own decoder answers only later, and premultiplies. This one comes with Emscripten.
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_SIMD
#include <stb_image.h>

#include <cstring>
#include <memory>

#include "content/bitmap.hpp"

namespace unmoor {

Result<PngPixels> read_png(ByteSpan file, size_t max_pixels) {
    const auto unreadable = [] { return fail("it is no sound PNG file: {}", std::string(stbi_failure_reason())); };
    const auto size = static_cast<int>(file.size());
    PngPixels picture;
    if (stbi_info_from_memory(file.data(), size, &picture.width, &picture.height, nullptr) == 0) return unreadable();
    const u64 count = u64{static_cast<u32>(picture.width)} * static_cast<u32>(picture.height);
    if (count > max_pixels) {
        return fail("it is {} x {}, and there is room for only {} pixels", picture.width, picture.height, max_pixels);
    }
    const std::unique_ptr<u8, void (*)(void*)> pixels(
        stbi_load_from_memory(file.data(), size, &picture.width, &picture.height, nullptr, 4), stbi_image_free);
    if (!pixels) return unreadable();
    picture.pixels.resize(static_cast<size_t>(count));
    std::memcpy(picture.pixels.data(), pixels.get(), std::span(picture.pixels).size_bytes());
    return picture;
}

}  // namespace unmoor
