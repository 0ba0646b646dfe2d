#pragma once

#include <array>
#include <glm/glm.hpp>
#include <optional>
#include <vector>

#include "base/types.hpp"
#include "content/sprite.hpp"

namespace unmoor {

/// The patterns that textures are painted from.
enum class Pattern : u8 {
    plain,
    grain,
    rock,
    speckled,
    slate,
    strata,
    crystal,
    cobbles,
    pebbles,
    soil,
    turf,
    sward,
    ice,
    glow,
    ripples,
    embers,
    planks,
    bark,
    birch,
    rings,
    stripes,
    leaves,
    needles,
    straw,
    ribs,
    tuft,
    bricks,
    masonry,
    tile,
    tiles,
    weave,
    metal,
    glass,
    tinted,
    shelf,
    ore,
    moss,
    cracks,
    bevel,
    flames,
    fleece,
    hide,
    feathers,
    bones,
    rags,
};

std::optional<Pattern> pattern_named(std::string_view name);

/// How to paint a texture: coats such as "bricks #a2533e #b9aca0", joined by " + ", each over the one before.
struct TextureRecipe {
    Pattern pattern = Pattern::plain;
    /// The main colour and two accents, each of which defaults to the one before. sRGB, from 0 to 1.
    std::array<glm::vec3, 3> colours{};
    /// If not null, it is painted instead of the pattern. It points into the sprites that `parse` was given.
    const Sprite* sprite = nullptr;
    /// The pixels by which the coat is moved down, as a crop is while it is young.
    int sink = 0;
    /// The coats after this one.
    std::vector<TextureRecipe> over;

    static Result<TextureRecipe> parse(std::string_view recipe, const Sprites& sprites = {});
};

}  // namespace unmoor
