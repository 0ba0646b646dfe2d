#pragma once

#include <array>

#include "content/texture_recipe.hpp"

namespace unmoor {

constexpr int texture_side = 16;

/// RGBA, row by row from the top.
using TexturePixels = std::array<glm::u8vec4, texture_side * texture_side>;

/// Paints a texture from its recipe. The result tiles without a seam.
TexturePixels paint(const TextureRecipe& recipe);

}  // namespace unmoor
