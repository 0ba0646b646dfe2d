#include "painter/painter.hpp"

#include <algorithm>

#include "painter/patterns.hpp"

namespace unmoor {
namespace {

using namespace painter;
using Canvas = std::array<Colour, std::tuple_size_v<TexturePixels>>;
using Stroke = Colour (*)(const Brush&);

static_assert(texture_side == Sprite::side);

Stroke stroke_of(Pattern pattern) {
    switch (pattern) {
    case Pattern::plain: return plain;
    case Pattern::grain: return grain;
    case Pattern::rock: return rock;
    case Pattern::speckled: return speckled;
    case Pattern::slate: return slate;
    case Pattern::strata: return strata;
    case Pattern::crystal: return crystal;
    case Pattern::cobbles: return cobbles;
    case Pattern::pebbles: return pebbles;
    case Pattern::soil: return soil;
    case Pattern::turf: return turf;
    case Pattern::sward: return sward;
    case Pattern::ice: return ice;
    case Pattern::glow: return glow;
    case Pattern::ripples: return ripples;
    case Pattern::embers: return embers;
    case Pattern::planks: return planks;
    case Pattern::bark: return bark;
    case Pattern::birch: return birch;
    case Pattern::rings: return rings;
    case Pattern::stripes: return stripes;
    case Pattern::leaves: return leaves;
    case Pattern::needles: return needles;
    case Pattern::straw: return straw;
    case Pattern::ribs: return ribs;
    case Pattern::tuft: return tuft;
    case Pattern::bricks: return bricks;
    case Pattern::masonry: return masonry;
    case Pattern::tile: return tile;
    case Pattern::tiles: return tiles;
    case Pattern::weave: return weave;
    case Pattern::metal: return metal;
    case Pattern::glass: return glass;
    case Pattern::tinted: return tinted;
    case Pattern::shelf: return shelf;
    case Pattern::ore: return ore;
    case Pattern::moss: return moss;
    case Pattern::cracks: return cracks;
    case Pattern::bevel: return bevel;
    case Pattern::flames: return flames;
    case Pattern::fleece: return fleece;
    case Pattern::hide: return hide;
    case Pattern::feathers: return feathers;
    case Pattern::bones: return bones;
    case Pattern::rags: return rags;
    }
    return plain;
}

Colour sprite_pixel(const Sprite& sprite, const Brush& b) {
    constexpr std::array ramp{-0.62F, -0.36F, -0.17F, 0.0F, 0.17F, 0.45F};
    constexpr std::array glazes{-0.42F, -0.18F, 0.0F, 0.13F, 0.32F};
    const char letter = sprite.pixels[b.y * Sprite::side + b.x];
    const std::array colours{b.main, b.accent, b.third};
    for (size_t i = 0; i < colours.size(); ++i) {
        const size_t shade = Sprite::ramps[i].find(letter);
        if (shade != std::string_view::npos) return shaded(colours[i], ramp[shade]);
    }
    return letter == Sprite::hole ? Colour(0.0F) : b.glazed(glazes[Sprite::glazes.find(letter)]);
}

void apply(Canvas& canvas, const TextureRecipe& coat) {
    const Stroke stroke = stroke_of(coat.pattern);
    for (int i = 0; i < std::ssize(canvas); ++i) {
        const int y = i / texture_side - coat.sink;
        if (y < 0 || y >= texture_side) continue;
        const Brush brush{i % texture_side, y, coat.colours[0], coat.colours[1], coat.colours[2], canvas[i]};
        canvas[i] = glm::clamp(coat.sprite ? sprite_pixel(*coat.sprite, brush) : stroke(brush), 0.0F, 1.0F);
    }
}

/// Holes take the mean colour of the rest, so that mipmaps do not darken toward them.
void tint_holes(Canvas& canvas) {
    Colour sum(0.0F);
    for (const Colour& colour : canvas) sum += Colour(glm::vec3(colour) * colour.a, colour.a);
    for (Colour& colour : canvas) {
        if (colour.a == 0.0F && sum.a > 0.0F) colour = {glm::vec3(sum) / sum.a, 0.0F};
    }
}

}  // namespace

TexturePixels paint(const TextureRecipe& recipe) {
    Canvas canvas{};
    apply(canvas, recipe);
    for (const TextureRecipe& coat : recipe.over) apply(canvas, coat);
    tint_holes(canvas);
    TexturePixels pixels;
    std::ranges::transform(canvas, pixels.begin(), [](Colour colour) { return glm::u8vec4(colour * 255.0F + 0.5F); });
    return pixels;
}

}  // namespace unmoor
