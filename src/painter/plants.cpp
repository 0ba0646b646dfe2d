#include "painter/patterns.hpp"

namespace unmoor::painter {

Colour planks(const Brush& b) {
    const int board = b.y / 4;
    const int along = (b.x + 16 - std::array{3, 11, 6, 14}[board]) % 16;
    if (b.y % 4 == 3) return b.tone(-0.26F + stepped(b.blotch(4, 1) * 0.05F, 0.04F));
    if (along == 0) return b.tone(-0.19F);
    const float streak = b.blotch(4, 1, 4) * 0.6F + b.blotch(8, 1, 2) * 0.6F;
    const float figure = streak < -0.38F ? -0.085F : streak > 0.35F ? 0.04F : 0.0F;
    return b.tone(jitter(board, 0, 3) * 0.035F + figure + (b.y % 4 == 0 || along == 1 ? 0.045F : 0.0F));
}

/// Ridges between wandering furrows, lit from the left.
Colour bark(const Brush& b) {
    const auto is_furrow = [](const Brush& at) {
        const int lane = at.x / 4;
        const int stretch = (at.y + lane * 5) % 16 / 4;
        return at.x % 4 == (jitter(lane, stretch, 2) > 0.0F ? 1 : 2) && at.speckle(3) > -0.8F;
    };
    if (is_furrow(b)) return b.tone(-0.3F);
    const float ridge = is_furrow(b.moved(-1, 0)) ? 0.12F : is_furrow(b.moved(1, 0)) ? -0.08F : 0.02F;
    return b.tone(ridge + stepped(b.blotch(1, 4, 2) * 0.07F, 0.05F));
}

Colour birch(const Brush& b) {
    const int start = static_cast<int>((jitter(b.y, 0, 14) + 1.0F) * 8.0F);
    const int length = b.y % 3 == 1 ? 3 + static_cast<int>(jitter(b.y, 1, 14) * 2.0F + 1.0F) : b.y % 3 == 2 ? 1 : 0;
    const int along = (b.x + start) % 16;
    if (along < length) {
        return shaded(glm::mix(b.accent, b.main, along == 0 || along == length - 1 ? 0.45F : 0.0F), 0.0F);
    }
    return b.tone(stepped(b.blotch(4, 1) * 0.04F + b.blotch(2, 8, 3) * 0.04F, 0.035F) - 0.02F);
}

Colour rings(const Brush& b) {
    if (b.inset() == 0) return b.accented(stepped(b.speckle() * 0.1F, 0.08F) - 0.06F);
    // Between a square and a circle.
    const glm::vec2 from_heart = glm::abs(glm::vec2(b.x, b.y) - 7.5F);
    const float radius = glm::mix(std::max(from_heart.x, from_heart.y), glm::length(from_heart), 0.4F);
    const bool late_wood = static_cast<int>(radius + b.blotch(4, 4) * 0.25F) % 2 == 0;
    return b.tone((late_wood ? -0.12F : 0.04F) + stepped(b.speckle() * 0.02F, 0.02F));
}

Colour stripes(const Brush& b) {
    return b.tone(stepped(b.blotch(1, 8) * 0.06F + b.blotch(2, 4, 5) * 0.03F, 0.035F) - 0.01F);
}

/// Small overlapping leaves, with shade and gaps between them.
Colour leaves(const Brush& b) {
    const Stone leaf = b.mosaic(5, 6, 21);
    // Few gaps are open: nothing is drawn inside a crown, and it would look hollow.
    if (leaf.margin < 0.62F && leaf.facing_light() < 0.4F) return b.speckle(2) < -0.5F ? b.under : b.tone(-0.36F);
    return b.tone(stepped(leaf.facing_light() * 0.1F + jitter(leaf.id, 0) * 0.1F + b.blotch(8, 8, 4) * 0.1F, 0.09F) -
                  0.03F);
}

/// Narrow sprays that hang down, light at their tips.
Colour needles(const Brush& b) {
    const int down = (b.y + static_cast<int>((jitter(b.x, 0, 9) + 1.0F) * 8.0F)) % 16;
    if (down % 4 == 0) return (b.x * 2 + b.y / 4 * 3) % 5 == 0 ? b.under : b.tone(-0.3F);
    const float spray = jitter(b.x, down / 4, 3) * 0.05F + b.blotch(4, 4, 6) * 0.14F;
    return b.tone(stepped(spray + 0.1F * static_cast<float>(down % 4 - 2), 0.07F));
}

Colour straw(const Brush& b) {
    const float stalk = jitter(b.x, (b.y + b.x * 5) % 16 / 4, 2);
    return b.tone(stepped(stalk * 0.1F + (b.x % 2 == 0 ? 0.03F : -0.05F), 0.055F));
}

/// The lobes of a gourd or a cactus. With an accent, the grooves are stripes of it.
Colour ribs(const Brush& b) {
    const int across = b.x % 4;
    const float bulge = std::array{-0.2F, 0.08F, 0.02F, -0.07F}[across] + (b.y == 0 || b.y == 15 ? -0.08F : 0.0F);
    const bool striped = across == 0 || (across == 3 && b.blotch(1, 2) > 0.0F);
    return shaded(striped ? b.accent : b.main, bulge + stepped(b.blotch(1, 4, 2) * 0.04F, 0.035F));
}

/// Blades that bend outward, each thicker at its root.
Colour tuft(const Brush& b) {
    constexpr std::array heights{8, 13, 10, 16, 12, 15, 9};
    const int rise = 15 - b.y;
    for (const int blade : {3, 1, 5, 4, 2, 0, 6}) {
        if (rise >= heights[blade]) continue;
        const float part = static_cast<float>(rise) / static_cast<float>(heights[blade]);
        const float lean = static_cast<float>(blade - 3) * 0.75F + jitter(blade, 4) * 1.2F;
        const int middle = static_cast<int>(2.6F + static_cast<float>(blade) * 1.7F + lean * part * part);
        const float light = jitter(blade, 5) * 0.08F + stepped(part * 0.5F, 0.1F) - 0.2F;
        if (b.x == middle) return b.tone(light);
        if (b.x == middle + 1 && part < 0.55F && blade % 2 == 1) return b.tone(light - 0.14F);
    }
    return b.under;
}

}  // namespace unmoor::painter
