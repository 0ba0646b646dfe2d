#include "render/painter.hpp"

#include "base/random.hpp"

namespace unmoor {
namespace {

using Colour = glm::vec4;

/// One pixel that is being painted, and the means to vary it.
struct Brush {
    int x;
    int y;
    glm::vec3 main;
    glm::vec3 accent;

    /// From -1 to 1, the same for the same arguments.
    static float jitter(int a, int b, int salt = 0) {
        return static_cast<float>(Random(keyed(7, Cell{a, b, salt})).unit() * 2.0 - 1.0);
    }
    float speckle(int salt = 0) const { return jitter(x, y, salt); }
    /// Smooth blotches of `width` by `height` pixels, which are powers of two.
    float blotch(int width, int height, int salt = 1) const {
        const auto at = [&](int dx, int dy) {
            return jitter((x / width + dx) % (texture_side / width), (y / height + dy) % (texture_side / height), salt);
        };
        const float across = static_cast<float>(x % width) / static_cast<float>(width);
        const float down = static_cast<float>(y % height) / static_cast<float>(height);
        return glm::mix(glm::mix(at(0, 0), at(1, 0), across), glm::mix(at(0, 1), at(1, 1), across), down);
    }
    /// How many pixels in from the nearest edge.
    int inset() const { return std::min({x, y, 15 - x, 15 - y}); }
    bool within(int left, int top, int right, int bottom) const {
        return x >= left && x <= right && y >= top && y <= bottom;
    }

    /// Dark colours get a little added as well, or their pattern would not show.
    static Colour shaded(glm::vec3 colour, float change) { return {colour * (1.0F + change) + change * 0.08F, 1.0F}; }
    Colour tone(float change) const { return shaded(main, change); }
    Colour accented(float change) const { return shaded(accent, change); }
    /// It keeps the colour, so that mipmaps do not darken toward the holes.
    Colour clear() const { return {main, 0.0F}; }
};

Colour cobbles(const Brush& b) {
    // The nearest two of 16 scattered points: where they are equally near lies a joint.
    float nearest = 1e9F;
    float second = 1e9F;
    int stone = 0;
    glm::vec2 toward(0.0F);
    for (int i = 0; i < 16; ++i) {
        const glm::vec2 seed = glm::vec2(i % 4 * 4 + i / 4 % 2 * 2, i / 4 * 4) +
                               glm::vec2(Brush::jitter(i, 1), Brush::jitter(i, 2)) * 1.3F;
        const glm::vec2 offset = glm::mod(glm::vec2(b.x, b.y) - seed + 8.0F, 16.0F) - 8.0F;
        const float distance = glm::length(offset);
        second = std::min(second, std::max(distance, nearest));
        if (distance >= nearest) continue;
        nearest = distance;
        stone = i;
        toward = offset;
    }
    const float relief =
        second - nearest < 0.7F ? -0.3F : Brush::jitter(stone, 3) * 0.11F - (toward.x + toward.y) * 0.03F + 0.04F;
    return Brush::shaded(b.blotch(4, 4, 5) > 0.1F ? b.accent : b.main, relief + b.speckle() * 0.03F);
}

Colour planks(const Brush& b) {
    const int board = b.y / 4;
    if (b.y % 4 == 3) return b.tone(-0.25F + b.speckle() * 0.03F);
    if (b.x == (board * 7 + 3) % 16) return b.tone(-0.17F);
    return b.tone(Brush::jitter(board, 0) * 0.05F + b.blotch(8, 1) * 0.07F + b.speckle() * 0.02F);
}

Colour courses(const Brush& b, int height, int length, Colour joint) {
    const int course = b.y / height;
    const int along = (b.x + course % 2 * length / 2) % 16;
    if (b.y % height == height - 1 || along % length == length - 1) return joint;
    const float edge = b.y % height == 0 || along % length == 0 ? 0.08F : 0.0F;
    return b.tone(edge + Brush::jitter(along / length, course) * 0.06F + b.blotch(4, 2) * 0.05F + b.speckle() * 0.025F);
}

Colour shelf(const Brush& b) {
    if (b.x == 0 || b.x == 15 || b.y % 8 == 0 || b.y % 8 == 7) return planks(b);
    const int book = (b.x + 1) / 2 + b.y / 8 * 8;
    if (b.y % 8 < 2 + static_cast<int>(Brush::jitter(book, 1) * 1.4F)) return b.tone(-0.7F);
    constexpr std::array<glm::vec3, 5> bindings{{{0.62F, 0.2F, 0.17F},
                                                 {0.2F, 0.34F, 0.56F},
                                                 {0.24F, 0.46F, 0.26F},
                                                 {0.72F, 0.6F, 0.3F},
                                                 {0.42F, 0.26F, 0.44F}}};
    return Brush::shaded(bindings[book * 3 % 5], (b.x % 2 == 0 ? -0.15F : 0.0F) + (b.y % 8 == 4 ? 0.25F : 0.0F));
}

Colour tuft(const Brush& b) {
    for (int blade = 0; blade < 7; ++blade) {
        const int rise = 15 - b.y;
        const float centre = 2.0F + static_cast<float>(blade) * 1.9F + static_cast<float>((blade - 3) * rise) * 0.06F;
        const bool reaches = static_cast<float>(rise) < 8.0F + Brush::jitter(blade, 4) * 4.0F;
        if (reaches && b.x == static_cast<int>(centre)) {
            return b.tone(Brush::jitter(blade, 5) * 0.12F + static_cast<float>(rise) * 0.015F);
        }
    }
    return b.clear();
}

Colour paint_pixel(Pattern pattern, const Brush& b) {
    const float grit = b.speckle();
    switch (pattern) {
    case Pattern::plain:
        return Brush::shaded(glm::mix(b.main, b.accent, 0.35F), grit * 0.015F + b.blotch(4, 4) * 0.02F);
    case Pattern::grain: return b.tone(grit * 0.045F + b.blotch(2, 2) * 0.04F);
    case Pattern::rock: return b.tone(std::round(b.blotch(4, 2) * 2.2F) * 0.05F + grit * 0.025F);
    case Pattern::cobbles: return cobbles(b);
    case Pattern::pebbles:
        return b.tone(b.blotch(2, 2) * 0.12F + (grit > 0.88F ? 0.22F : grit < -0.85F ? -0.2F : grit * 0.04F));
    case Pattern::planks: return planks(b);
    case Pattern::bark: return b.tone((b.blotch(1, 8) < -0.35F ? -0.27F : b.blotch(1, 4, 2) * 0.1F) + grit * 0.04F);
    case Pattern::rings:
        return b.inset() == 0 ? b.accented(grit * 0.08F - 0.05F)
                              : b.tone((b.inset() % 2 == 0 ? -0.13F : 0.02F) + grit * 0.025F);
    case Pattern::stripes: return b.tone(b.blotch(1, 8) * 0.08F + grit * 0.015F);
    case Pattern::bricks: return courses(b, 4, 8, b.accented(grit * 0.05F));
    case Pattern::masonry: return courses(b, 8, 16, b.tone(-0.3F));
    case Pattern::tile:
        return b.tone(b.x == 15 || b.y == 15 ? -0.18F : b.inset() == 0 ? 0.08F : b.blotch(4, 2) * 0.05F + grit * 0.03F);
    case Pattern::weave:
        return b.tone(((b.x / 2 + b.y) % 2 == 0 ? 0.018F : -0.022F) + b.blotch(4, 4) * 0.025F + grit * 0.015F);
    case Pattern::metal:
        return b.tone(b.inset() == 0 || (b.x % 11 == 2 && b.y % 11 == 2) ? -0.18F : b.blotch(16, 1) * 0.04F);
    case Pattern::turf:
        if (static_cast<float>(b.y) < 3.6F + Brush::jitter(b.x, 0, 3) * 1.6F) return b.accented(grit * 0.06F);
        return paint_pixel(Pattern::pebbles, b);
    case Pattern::leaves:
        return b.speckle(2) < -0.68F ? b.clear() : b.tone(std::round(b.blotch(2, 2) * 2.0F) * 0.11F + grit * 0.07F);
    case Pattern::glass:
        return b.inset() == 0 || (b.x + b.y == 7 && b.inset() > 1) || (b.x + b.y == 24 && b.inset() > 1)
                   ? b.tone(grit * 0.04F)
                   : b.clear();
    case Pattern::tinted: return {b.main, b.inset() == 0 ? 0.8F : b.x + b.y == 7 ? 0.62F : 0.45F};
    case Pattern::shelf: return shelf(b);
    case Pattern::glow: return b.tone(std::round(b.blotch(2, 2) * 2.0F) * 0.12F + grit * 0.04F);
    case Pattern::tuft: return tuft(b);
    case Pattern::ripples: return b.tone(b.blotch(8, 2) * 0.07F);
    default: return b.tone(grit * 0.05F);
    }
    return b.clear();
}

}  // namespace

TexturePixels paint(const TextureRecipe& recipe) {
    TexturePixels pixels;
    for (int i = 0; i < std::ssize(pixels); ++i) {
        const Colour colour =
            paint_pixel(recipe.pattern, {i % texture_side, i / texture_side, recipe.colours[0], recipe.colours[1]});
        pixels[i] = glm::u8vec4(glm::clamp(colour, 0.0F, 1.0F) * 255.0F + 0.5F);
    }
    return pixels;
}

}  // namespace unmoor
