#include "play/texture_files.hpp"

#include "base/user_files.hpp"

namespace unmoor {
namespace {

/// Pixels, and bytes of a file.
constexpr int max_png_width = 1024;
constexpr int max_png_height = 16'384;
constexpr size_t max_png_size = size_t{16} << 20U;

/// The mean of the pixels from `low` up to `high`, with clear ones adding no colour.
glm::vec4 mean_of(const PngPixels& picture, glm::ivec2 low, glm::ivec2 high) {
    glm::vec4 sum(0.0F);
    for (int y = low.y; y < high.y; ++y) {
        for (const auto& [red, green, blue, alpha] :
             std::span(picture.pixels).subspan(y * picture.width + low.x, high.x - low.x)) {
            sum += glm::vec4(red, green, blue, 1) * static_cast<float>(alpha);
        }
    }
    return {glm::vec3(sum) / std::max(sum.a, 1.0F), sum.a / static_cast<float>((high.x - low.x) * (high.y - low.y))};
}

Result<Image> read_image(const fs::path& file) {
    UNMOOR_LET(bytes, read_file(file, max_png_size));
    if (bytes.size() < 24 || !as_text(bytes).starts_with("\x89PNG")) {
        return fail("{}: is not a PNG file", file.string());
    }
    const auto number = [&](size_t at) {
        return u64{bytes[at]} << 24U | u64{bytes[at + 1]} << 16U | u64{bytes[at + 2]} << 8U | bytes[at + 3];
    };
    const u64 width = number(16);
    const u64 height = number(20);
    if (width > max_png_width || height > max_png_height || height < width) {
        return fail("{}: is {} × {}, and must be square and at most {} wide", file.string(), width, height,
                    max_png_width);
    }
    const Result<PngPixels> rgba = read_png(bytes, size_t{max_png_width} * max_png_height);
    if (!rgba || rgba->height < rgba->width) return fail("{}: is damaged", file.string());

    Image image{std::min(static_cast<int>(std::bit_ceil(static_cast<unsigned>(rgba->width))), TexturePack::max_side)};
    // Holes take the mean colour of the rest, so that mipmaps do not darken toward them.
    const glm::vec4 hole(glm::vec3(mean_of(*rgba, {}, glm::ivec2(rgba->width))), 0.0F);
    for (int at = 0; at < image.side * image.side; ++at) {
        const glm::ivec2 pixel(at % image.side, at / image.side);
        const glm::ivec2 low = pixel * rgba->width / image.side;
        const glm::vec4 mean = mean_of(*rgba, low, glm::max((pixel + 1) * rgba->width / image.side, low + 1));
        image.pixels.emplace_back((mean.a > 0.0F ? mean : hole) + 0.5F);
    }
    return image;
}

std::string in_lower_case(std::string name) {
    for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<u8>(letter)));
    return name;
}

}  // namespace

ReadPack read_texture_pack(const fs::path& folder, const Content& content) {
    // With the rank of the name among those of its texture.
    std::map<std::string, std::pair<TextureId, size_t>> named;
    const std::vector<std::vector<std::string>> names = texture_names(content);
    for (size_t texture = 0; texture < names.size(); ++texture) {
        for (size_t rank = 0; rank < names[texture].size(); ++rank) {
            named[names[texture][rank]] = {static_cast<TextureId>(texture), rank};
        }
    }

    ReadPack read;
    std::map<TextureId, size_t> ranks;
    for (const fs::path& file : entries_of(folder)) {
        const std::string stem = in_lower_case(file.stem().string());
        if (in_lower_case(file.extension().string()) != ".png" || stem.starts_with('.')) continue;
        const auto found = named.find(stem);
        Result<Image> image =
            found == named.end() ? fail("{}: no texture has that name", file.string()) : read_image(file);
        if (!image) {
            read.faults.push_back(printable(image.error().message));
        } else if (const auto [texture, rank] = found->second; rank <= ranks.try_emplace(texture, rank).first->second) {
            ranks[texture] = rank;
            read.pack.images[texture] = *std::move(image);
        }
    }
    if (read.pack.images.empty() && read.faults.empty()) {
        read.faults.push_back(printable(text("{}: has no PNG files", folder.string())));
    }
    return read;
}

}  // namespace unmoor
