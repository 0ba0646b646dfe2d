#pragma once

#include <array>
#include <glm/glm.hpp>

#include "base/result.hpp"
#include "base/types.hpp"

namespace unmoor {

/// The patterns that textures are painted from.
enum class Pattern : u8 {
    plain,
    grain,
    rock,
    cobbles,
    pebbles,
    planks,
    bark,
    rings,
    stripes,
    bricks,
    masonry,
    tile,
    weave,
    metal,
    turf,
    leaves,
    glass,
    tinted,
    bars,
    chain,
    ladder,
    hatch,
    door,
    shelf,
    crate,
    staves,
    oven,
    glow,
    lantern,
    torch,
    tuft,
    flower,
    ripples,
    wand,
};

/// How to paint a texture: "pattern #rrggbb [#rrggbb]".
struct TextureRecipe {
    Pattern pattern = Pattern::plain;
    /// The main colour and the accent, which defaults to it. sRGB, from 0 to 1.
    std::array<glm::vec3, 2> colours{};

    static Result<TextureRecipe> parse(std::string_view recipe);
};

}  // namespace unmoor
