#pragma once

#include "content/texture_recipe.hpp"

// What the patterns share. Each pattern is a function from one pixel's brush to that pixel's colour.
namespace unmoor::painter {

using Colour = glm::vec4;

/// A colour made lighter (above 0) or darker. Shadows lean to blue and lights to yellow, as a pixel artist's ramps do.
Colour shaded(glm::vec3 colour, float change);

/// A hash of the arguments, from -1 to 1.
float jitter(int a, int b, int salt = 0);

/// Rounds to a multiple of `step`: a few flat tones read better at this size than a gradient.
float stepped(float value, float step);

/// Where a pixel lies in a mosaic of irregular stones.
struct Stone {
    int id = 0;
    /// The distance to the joint with the next stone, in pixels.
    float margin = 0.0F;
    /// The pixel's offset from the middle of the stone.
    glm::vec2 offset{0.0F};

    /// Above 0 on the side that the light comes from, the upper left.
    float facing_light() const { return -(offset.x * 0.6F + offset.y); }
};

/// The pixel that is being painted, with its colours and noise functions. All the noise repeats with the texture.
struct Brush {
    int x;
    int y;
    glm::vec3 main;
    glm::vec3 accent;
    glm::vec3 third;
    /// The colour that the earlier coats left at this pixel.
    Colour under;

    float speckle(int salt = 0) const { return jitter(x & 15, y & 15, salt); }
    /// Smooth blotches of `width` by `height` pixels, which are powers of two. From -1 to 1.
    float blotch(int width, int height, int salt = 1) const;
    /// `rows` must be even: every other row is set off by half a stone.
    Stone mosaic(int columns, int rows, int salt) const;
    Brush moved(int right, int down) const { return {(x + right) & 15, (y + down) & 15, main, accent, third, under}; }
    /// How many pixels in from the nearest edge.
    int inset() const { return std::min({x, y, 15 - x, 15 - y}); }

    Colour tone(float change) const { return shaded(main, change); }
    Colour accented(float change) const { return shaded(accent, change); }
    /// The colour beneath, made lighter or darker.
    Colour glazed(float change) const { return {glm::vec3(shaded(under, change)), under.a}; }
    /// A colour that lets some of what lies beneath show through.
    Colour veiled(Colour colour, float cover) const;
};

}  // namespace unmoor::painter
