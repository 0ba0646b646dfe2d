#include "painter/brush.hpp"

#include "base/random.hpp"

namespace unmoor::painter {

Colour shaded(glm::vec3 colour, float change) {
    if (change >= 0.0F) {
        const glm::vec3 lit = colour * (1.0F + change * 0.62F) + change * glm::vec3(0.23F, 0.22F, 0.16F);
        // What a full channel cannot take spills into the others, so that gold shines white.
        return {lit + std::max({lit.r - 1.0F, lit.g - 1.0F, lit.b - 1.0F, 0.0F}) * 1.1F, 1.0F};
    }
    // Dark colours lose a little more, or their pattern would not show.
    const glm::vec3 kept = 1.0F + change * glm::vec3(0.92F, 0.96F, 0.84F);
    return {glm::max(colour * kept + change * 0.05F, 0.0F), 1.0F};
}

float jitter(int a, int b, int salt) {
    return static_cast<float>(Random(keyed(7, Cell{a, b, salt})).unit() * 2.0 - 1.0);
}

float stepped(float value, float step) {
    return std::round(value / step) * step;
}

float Brush::blotch(int width, int height, int salt) const {
    const auto at = [&](int dx, int dy) {
        return jitter((x / width + dx) % (Sprite::side / width), (y / height + dy) % (Sprite::side / height), salt);
    };
    const float across = static_cast<float>(x % width) / static_cast<float>(width);
    const float down = static_cast<float>(y % height) / static_cast<float>(height);
    return glm::mix(glm::mix(at(0, 0), at(1, 0), across), glm::mix(at(0, 1), at(1, 1), across), down);
}

Stone Brush::mosaic(int columns, int rows, int salt) const {
    const glm::vec2 spacing = 16.0F / glm::vec2(columns, rows);
    Stone stone;
    float nearest = 1e9F;
    float second = 1e9F;
    for (int id = 0; id < columns * rows; ++id) {
        const int row = id / columns;
        const glm::vec2 seed = spacing * (glm::vec2(id % columns, row) + glm::vec2(row % 2, 0) * 0.5F +
                                          glm::vec2(jitter(id, 1, salt), jitter(id, 2, salt)) * 0.28F);
        const glm::vec2 offset = glm::mod(glm::vec2(x, y) - seed + 8.0F, 16.0F) - 8.0F;
        const float distance = glm::length(offset);
        second = std::min(second, std::max(distance, nearest));
        if (distance >= nearest) continue;
        nearest = distance;
        stone = {.id = id, .offset = offset};
    }
    stone.margin = second - nearest;
    return stone;
}

Colour Brush::veiled(Colour colour, float cover) const {
    const float alpha = cover + under.a * (1.0F - cover);
    return {glm::mix(glm::vec3(under), glm::vec3(colour), cover / alpha), alpha};
}

}  // namespace unmoor::painter
