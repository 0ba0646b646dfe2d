#include "painter/patterns.hpp"

namespace unmoor::painter {

/// Curls, with the accent in the shadows between them.
Colour fleece(const Brush& b) {
    const Stone curl = b.mosaic(4, 4, 31);
    if (curl.margin < 0.7F && curl.facing_light() < 0.5F) return shaded(glm::mix(b.main, b.accent, 0.6F), -0.07F);
    return b.tone(stepped(curl.facing_light() * 0.03F + jitter(curl.id, 0) * 0.02F, 0.035F) - 0.02F);
}

/// Short hair, with patches of the accent.
Colour hide(const Brush& b) {
    const bool patch = b.blotch(8, 8, 33) * 0.7F + b.blotch(4, 4, 34) * 0.6F > 0.2F;
    return shaded(patch ? b.accent : b.main, stepped(b.blotch(1, 2) * 0.045F, 0.035F));
}

/// Overlapping rows, tipped with the accent.
Colour feathers(const Brush& b) {
    const int row = b.y / 4;
    const int across = (b.x + row * 2) % 4;
    const int to_tip = (across == 0 || across == 3 ? 2 : 3) - b.y % 4;
    if (to_tip < 0) return b.tone(-0.13F);
    const float own = jitter((b.x + row * 2) % 16 / 4, row) * 0.035F;
    return to_tip == 0 ? b.accented(own) : b.tone(own + (b.y % 4 == 0 ? -0.06F : across == 1 ? 0.05F : 0.0F));
}

/// Ribs on a spine, with the accent in the gaps.
Colour bones(const Brush& b) {
    const bool spine = b.x % 8 == 7 || b.x % 8 == 0;
    if (!spine && b.y % 3 == 2 && b.y < 15) return b.accented(b.speckle() * 0.05F);
    return b.tone((b.y % 3 == 0 ? 0.04F : -0.05F) + (b.speckle(2) > 0.85F ? -0.14F : 0.0F));
}

/// Hanging folds of cloth, torn through to the accent.
Colour rags(const Brush& b) {
    const auto is_torn = [](const Brush& at) { return at.blotch(2, 4, 35) + at.blotch(4, 4, 36) * 0.5F > 0.5F; };
    if (is_torn(b)) return b.accented(is_torn(b.moved(0, -1)) ? 0.0F : -0.2F);
    return b.tone(stepped(b.blotch(1, 8) * 0.11F, 0.07F) + ((b.x + b.y) % 2 == 0 ? 0.015F : -0.015F));
}

}  // namespace unmoor::painter
