#include "painter/patterns.hpp"

#include <algorithm>

namespace unmoor::painter {

/// Nuggets set into what lies beneath. Some have a tip of the accent.
Colour ore(const Brush& b) {
    // Each is a middle and two radii.
    constexpr std::array<glm::vec4, 6> nuggets{{{3.5F, 3.0F, 2.1F, 1.4F},
                                                {11.0F, 2.5F, 1.4F, 1.0F},
                                                {9.5F, 7.5F, 2.6F, 1.7F},
                                                {2.5F, 8.5F, 1.0F, 1.0F},
                                                {5.0F, 12.5F, 2.3F, 1.2F},
                                                {12.5F, 12.0F, 1.5F, 1.5F}}};
    const auto inside = [&](int right, int down) {
        const glm::vec2 point(b.x + right, b.y + down);
        return std::ranges::any_of(nuggets, [&](const glm::vec4& nugget) {
            glm::vec2 offset = point - glm::vec2(nugget);
            offset.x += offset.y * 0.4F;
            return glm::length(offset / glm::vec2(nugget.z, nugget.w)) < 1.0F;
        });
    };
    if (!inside(0, 0)) return b.glazed(inside(0, -1) || inside(-1, 0) ? -0.26F : inside(0, 1) ? 0.08F : 0.0F);
    if (!inside(0, -1)) return b.tone(inside(-1, 0) ? 0.1F : 0.36F);
    return inside(1, 0) ? b.tone(inside(0, 1) ? 0.0F : -0.14F) : b.accented(-0.2F);
}

/// Patches that keep the relief of what they grow on.
Colour moss(const Brush& b) {
    const float growth = b.blotch(4, 4, 17) * 0.8F + b.blotch(2, 2, 18) * 0.4F + b.speckle(4) * 0.12F;
    if (growth < 0.1F) return b.under;
    return b.veiled(b.tone(stepped(b.speckle() * 0.06F + growth * 0.12F, 0.06F) - 0.05F),
                    growth < 0.22F ? 0.45F : 0.8F);
}

Colour cracks(const Brush& b) {
    const auto is_crack = [](const Brush& at) {
        return at.mosaic(2, 2, 8).margin < 0.7F && at.blotch(4, 4, 6) > -0.35F;
    };
    return is_crack(b) ? b.tone(-0.36F) : b.glazed(is_crack(b.moved(0, -1)) ? 0.07F : 0.0F);
}

Colour bevel(const Brush& b) {
    return b.inset() > 0 ? b.under : b.tone((b.x == 15 || b.y == 15 ? -0.28F : 0.06F) + b.speckle() * 0.03F);
}

/// Tongues with a heart of the accent and an edge of the third colour, and sparks above them.
Colour flames(const Brush& b) {
    constexpr std::array heights{3, 6, 10, 8, 6, 9, 12, 15, 13, 9, 7, 10, 12, 8, 5, 3};
    const int rise = 15 - b.y;
    const int sway =
        static_cast<int>(std::round(std::sin(static_cast<float>(rise) * 0.8F) * static_cast<float>(rise) * 0.07F));
    const int depth = heights[std::clamp(b.x + sway, 0, 15)] - rise;
    if (depth <= 0) return depth > -4 && depth < -1 && b.speckle(3) > 0.8F ? b.tone(0.1F) : b.under;
    if (depth <= 2) return shaded(glm::mix(b.third, b.main, depth == 1 ? 0.0F : 0.5F), 0.0F);
    const float heat = std::clamp(static_cast<float>(depth - 3) / 6.0F + b.blotch(2, 4) * 0.2F, 0.0F, 1.0F);
    return shaded(glm::mix(b.main, b.accent, stepped(heat, 0.5F)), depth > 11 ? 0.3F : 0.0F);
}

}  // namespace unmoor::painter
