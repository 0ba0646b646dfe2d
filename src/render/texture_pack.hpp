#pragma once

#include <map>

#include "content/content.hpp"

namespace unmoor {

/// A square of RGBA pixels, row by row from the top.
struct Image {
    int side = 0;
    std::vector<glm::u8vec4> pixels;
};

/// Pictures that stand in for the painted textures.
struct TexturePack {
    static constexpr int max_side = 128;

    /// The side of each is a power of two.
    std::map<TextureId, Image> images;
};

/// Returns, for each texture, the names (without ".png") that a pack's file may have. Blocks and items that look alike
/// share a texture, whose first name is its usual one. No name comes twice.
std::vector<std::vector<std::string>> texture_names(const Content& content);

Image painted_image(const Content& content, TextureId texture);

}  // namespace unmoor
