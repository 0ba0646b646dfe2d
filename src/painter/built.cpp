#include "painter/patterns.hpp"

namespace unmoor::painter {
namespace {

/// Courses of blocks with bevelled edges. Each course is set off from the one above by `lap` pixels.
Colour courses(const Brush& b, int height, int length, int lap, Colour joint, float variety) {
    const int course = b.y / height;
    const int along = (b.x + course * lap) % 16;
    const glm::ivec2 within(along % length, b.y % height);
    if (within.y == height - 1 || within.x == length - 1) return joint;
    const float edge = within.y == 0 || (within.x == 0 && height > 4)                     ? 0.09F
                       : within.y == height - 2 || (within.x == length - 2 && height > 4) ? -0.07F
                                                                                          : 0.0F;
    const float face = stepped(b.blotch(4, 2) * 0.045F + b.speckle() * 0.02F, 0.035F);
    return b.tone(edge + jitter(along / length, course, 2) * variety + face);
}

/// Light on the upper and left edges, and shadow on the others.
float rim(const Brush& b) {
    if (b.inset() > 0) return 0.0F;
    return b.x == 15 || b.y == 15 ? -0.2F : 0.11F;
}

bool is_glint(const Brush& b) {
    return b.inset() > 1 && (b.x + b.y == 7 || b.x + b.y == 24);
}

}  // namespace

Colour bricks(const Brush& b) {
    return courses(b, 4, 8, 4, b.accented(stepped(b.speckle() * 0.06F, 0.05F) - 0.04F), 0.1F);
}

Colour masonry(const Brush& b) {
    return courses(b, 8, 16, 8, b.tone(-0.3F + stepped(b.speckle() * 0.04F, 0.04F)), 0.03F);
}

Colour tiles(const Brush& b) {
    return courses(b, 8, 8, 0, b.tone(-0.28F), 0.06F);
}

Colour tile(const Brush& b) {
    const bool vein = b.blotch(4, 2, 9) + b.speckle(3) * 0.3F > 0.4F;
    return shaded(vein ? b.accent : b.main, rim(b) + stepped(b.blotch(4, 4) * 0.025F + b.speckle() * 0.012F, 0.018F));
}

/// Knitted rows.
Colour weave(const Brush& b) {
    const int stitch = (b.y + std::array{0, 1, 1, 0}[b.x % 4]) % 2;
    return b.tone((stitch == 0 ? 0.025F : -0.04F) + stepped(b.blotch(4, 4) * 0.02F + b.speckle() * 0.012F, 0.015F));
}

Colour metal(const Brush& b) {
    const int diagonal = b.x + b.y;
    const bool sheen = (diagonal >= 8 && diagonal <= 11) || diagonal == 14;
    const float fall = stepped(static_cast<float>(15 - diagonal) * 0.004F + b.blotch(8, 1) * 0.02F, 0.02F);
    return b.tone(b.inset() == 0 ? rim(b) * 1.2F : fall + (sheen ? 0.06F : -0.01F));
}

Colour glass(const Brush& b) {
    return b.inset() == 0 ? b.tone(rim(b) - 0.04F) : is_glint(b) ? b.tone(0.12F) : b.under;
}

Colour tinted(const Brush& b) {
    if (b.inset() == 0) return b.veiled(b.tone(rim(b) * 0.7F), 0.85F);
    return is_glint(b) ? b.veiled(b.tone(0.35F), 0.62F) : b.veiled(b.tone(0.0F), 0.48F);
}

Colour shelf(const Brush& b) {
    const int down = b.y % 8;
    if (b.x == 0 || b.x == 15 || down == 0 || down == 7) {
        return b.tone((down == 7 ? -0.14F : 0.03F) + b.blotch(4, 1) * 0.05F);
    }
    // For each shelf, the book that each column belongs to.
    constexpr std::array<std::string_view, 2> rows{" 0012233 455116 ", " 33664 00122553 "};
    constexpr std::array<glm::vec3, 7> bindings{{{0.64F, 0.2F, 0.17F},
                                                 {0.2F, 0.35F, 0.58F},
                                                 {0.76F, 0.62F, 0.3F},
                                                 {0.24F, 0.47F, 0.28F},
                                                 {0.82F, 0.78F, 0.66F},
                                                 {0.44F, 0.26F, 0.46F},
                                                 {0.52F, 0.32F, 0.18F}}};
    const std::string_view row = rows[b.y / 8];
    const int book = row[b.x] - '0';
    const int top = 1 + (book + b.y / 8 + 16) % 3;
    if (row[b.x] == ' ' || down < top) return b.tone(-0.72F);
    const bool band = book % 2 == 1 ? down == top + 1 : down == 5;
    return shaded(bindings[book], (row[b.x - 1] == row[b.x] ? -0.16F : 0.02F) + (band ? 0.3F : 0.0F));
}

}  // namespace unmoor::painter
