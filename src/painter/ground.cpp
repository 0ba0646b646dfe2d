#include "painter/patterns.hpp"

namespace unmoor::painter {

Colour plain(const Brush& b) {
    const glm::vec3 colour = glm::mix(b.main, b.accent, stepped(0.35F + b.blotch(4, 4, 3) * 0.4F, 0.25F));
    return shaded(colour, stepped(b.blotch(4, 4) * 0.02F + b.speckle() * 0.014F, 0.014F));
}

Colour grain(const Brush& b) {
    const float grit = b.speckle();
    const float drift = stepped(b.moved(b.y / 2, 0).blotch(8, 2) * 0.04F + grit * 0.025F, 0.025F);
    return b.tone(drift + (grit > 0.9F ? 0.05F : grit < -0.9F ? -0.06F : 0.0F));
}

/// Low ledges, lit along their upper edges.
Colour rock(const Brush& b) {
    const auto height = [](const Brush& at) { return std::round(at.blotch(4, 2) * 1.3F + at.blotch(8, 4, 2) * 0.7F); };
    const float rise = std::clamp(height(b) - height(b.moved(0, -1)), -1.0F, 1.0F);
    return b.tone(height(b) * 0.045F + rise * 0.06F + stepped(b.speckle() * 0.016F, 0.016F));
}

Colour speckled(const Brush& b) {
    const float fleck = b.blotch(2, 2, 4) * 0.75F + b.speckle(5) * 0.4F;
    const float strength = std::abs(fleck) > 0.62F ? 1.0F : std::abs(fleck) > 0.34F ? 0.45F : 0.0F;
    return shaded(glm::mix(b.main, fleck > 0.0F ? b.accent : b.third, strength),
                  stepped(b.blotch(4, 4) * 0.04F, 0.03F));
}

Colour slate(const Brush& b) {
    const auto split = [](const Brush& at) { return at.blotch(8, 1, 6) + at.blotch(4, 2, 7) * 0.5F < -0.45F; };
    if (split(b)) return b.tone(-0.22F);
    return b.tone((split(b.moved(0, -1)) ? 0.12F : 0.0F) +
                  stepped(b.blotch(4, 2) * 0.07F + b.speckle() * 0.02F, 0.04F));
}

/// Sandstone: a smooth cap over thin beds.
Colour strata(const Brush& b) {
    if (b.y < 3) return b.tone(0.05F + stepped(b.speckle() * 0.02F, 0.02F));
    const int bed = b.y + static_cast<int>(std::round(b.moved(0, -(b.y % 4)).blotch(4, 4, 3) * 0.9F));
    const float parting = b.y == 3 ? -0.12F : bed % 4 == 3 ? -0.09F : bed % 4 == 0 ? 0.035F : 0.0F;
    return b.tone(parting + stepped(b.blotch(4, 1) * 0.035F + b.speckle() * 0.015F, 0.02F));
}

/// Flat facets, some of which catch the light in the accent.
Colour crystal(const Brush& b) {
    const Stone facet = b.mosaic(3, 4, 9);
    const bool edge = facet.margin < 0.8F;
    if (edge && facet.facing_light() > 0.8F) return b.accented(jitter(facet.id, 0) * 0.2F - 0.05F);
    const float sheen = std::max(0.0F, jitter(facet.id, 4) * 0.3F + stepped(facet.facing_light() * 0.08F, 0.12F));
    return shaded(glm::mix(b.main, b.accent, sheen), edge ? -0.2F : 0.0F);
}

Colour cobbles(const Brush& b) {
    const Stone stone = b.mosaic(3, 4, 3);
    if (stone.margin < 0.75F) return b.tone(-0.3F + stepped(b.speckle() * 0.04F, 0.04F));
    const float relief = stone.margin < 2.2F ? std::clamp(stone.facing_light() * 0.055F, -0.11F, 0.13F) : 0.02F;
    return shaded(jitter(stone.id, 5) > 0.3F ? b.accent : b.main,
                  stepped(relief + b.speckle() * 0.02F, 0.05F) + jitter(stone.id, 3) * 0.07F + 0.03F);
}

Colour pebbles(const Brush& b) {
    const Stone stone = b.mosaic(5, 6, 4);
    if (stone.margin < 0.35F) return b.tone(-0.2F);
    return shaded(jitter(stone.id, 5) > 0.2F ? b.accent : b.main,
                  jitter(stone.id, 3) * 0.11F + stepped(stone.facing_light() * 0.06F, 0.07F));
}

/// Crumbs, and a few small stones in the accent, each with its shadow.
Colour soil(const Brush& b) {
    const auto is_stone = [](const Brush& at) { return at.speckle(11) > 0.965F; };
    if (is_stone(b)) return b.accented(0.0F);
    if (is_stone(b.moved(0, -1))) return b.tone(-0.2F);
    const float crumb = b.blotch(2, 2, 8);
    return b.tone(
        stepped(crumb * 0.09F + (crumb - b.moved(0, -1).blotch(2, 2, 8)) * 0.06F + b.speckle() * 0.03F, 0.055F));
}

/// A fringe that hangs over the top of what lies beneath, and casts a shadow on it.
Colour turf(const Brush& b) {
    const int depth = 4 + static_cast<int>(std::round(jitter(b.x / 2, 0, 3) * 0.9F + jitter(b.x, 0, 5) * 0.9F));
    if (b.y < depth - 1) return sward(b);
    return b.y < depth ? b.tone(-0.14F) : b.glazed(b.y == depth ? -0.24F : 0.0F);
}

/// Grass from above: short blades, light at the tip and dark at the root.
Colour sward(const Brush& b) {
    const auto is_tip = [](const Brush& at) { return at.speckle(6) > 0.72F; };
    const float blade = is_tip(b) ? 0.08F : is_tip(b.moved(0, -1)) ? 0.03F : is_tip(b.moved(0, -2)) ? -0.075F : 0.0F;
    return b.tone(blade + stepped(b.blotch(4, 4, 12) * 0.035F + b.speckle() * 0.02F, 0.03F) - 0.01F);
}

Colour ice(const Brush& b) {
    const Stone sheet = b.mosaic(2, 2, 5);
    const bool crack = sheet.margin < 0.6F && b.blotch(4, 4, 2) > -0.3F;
    const bool glint = (b.x + b.y) % 8 == 3 && b.blotch(4, 4, 7) > 0.2F;
    return b.veiled(b.tone(crack ? 0.13F : glint ? 0.08F : jitter(sheet.id, 0) * 0.04F), crack ? 0.88F : 0.72F);
}

/// Cells that are brightest, in the accent, at their hearts, with seams of the third colour.
Colour glow(const Brush& b) {
    const Stone cell = b.mosaic(4, 4, 6);
    if (cell.margin < 0.55F) return shaded(glm::mix(b.third, b.main, 0.2F), 0.0F);
    const float heat = std::clamp(cell.margin * 0.3F + jitter(cell.id, 0) * 0.3F - 0.2F, 0.0F, 1.0F);
    return shaded(glm::mix(b.main, b.accent, stepped(heat, 0.34F)), cell.margin < 1.0F ? -0.06F : 0.0F);
}

Colour ripples(const Brush& b) {
    return b.tone(stepped(b.blotch(8, 2) * 0.08F, 0.04F));
}

Colour embers(const Brush& b) {
    const Stone crust = b.mosaic(3, 4, 12);
    const float heat = b.blotch(4, 4, 3);
    if (crust.margin < 0.55F) return b.accented(stepped(heat * 0.45F, 0.15F));
    if (crust.margin < 1.1F && heat > 0.0F) return shaded(glm::mix(b.main, b.accent, 0.3F), -0.1F);
    return b.tone(stepped(crust.facing_light() * 0.06F + jitter(crust.id, 0) * 0.1F, 0.07F));
}

}  // namespace unmoor::painter
