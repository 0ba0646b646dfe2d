#include "ui/vitals.hpp"

#include "base/translation.hpp"
#include "model/vitals.hpp"
#include "ui/layout.hpp"

namespace unmoor {

namespace {

using Glyph = std::array<std::string_view, 9>;

constexpr Glyph heart{
    ".ooo.ooo.", "o+##o###o", "o+######o", "o#######o", "o#######o", ".o#####o.", "..o###o..", "...o#o...", "....o....",
};
constexpr Glyph loaf{
    ".........", "..ooooo..", ".o#+#+#o.", "o#+#+#+#o", "o#######o", ".o#####o.", ".o#####o.", ".o#####o.", ".ooooooo.",
};
constexpr Glyph shield{
    "ooooooooo", "o+++####o", "o+######o", "o+######o", "o#######o", ".o#####o.", ".o#####o.", "..o###o..", "...ooo...",
};
constexpr Glyph bubble{
    "...ooo...", ".oo###oo.", ".o++###o.", "o#+#####o", "o#######o", "o#######o", ".o#####o.", ".oo###oo.", "...ooo...",
};
constexpr float dot = 2.0F;
constexpr float pitch = 21.0F;

/// Draws a row of ten glyphs, of which `share` are filled, by halves. `direction` is 1 to fill from the left, and -1
/// from the right.
void show_gauge(Gui& gui, const Glyph& glyph, glm::vec2 first, float direction, double share, glm::vec4 colour) {
    const double halves = std::ceil(share * 20.0 - 1e-6);
    for (int i = 0; i < 10; ++i) {
        const glm::vec2 corner = first + glm::vec2(direction * pitch * static_cast<float>(i), 0.0F);
        const auto filled = static_cast<float>(std::clamp(halves / 2.0 - i, 0.0, 1.0));
        if (filled < 1.0F) gui.glyph(glyph, corner, dot, {0.12F, 0.12F, 0.14F, 0.7F});
        gui.glyph(glyph, corner, dot, colour, direction > 0.0F ? 0.0F : 1.0F - filled,
                  direction > 0.0F ? filled : 1.0F);
    }
}

}  // namespace

void show_vitals(Gui& gui, const Client& client, const Rect& hotbar) {
    const protocol::Vitals& vitals = client.vitals();
    const glm::vec2 left = hotbar.corner - glm::vec2(0.0F, 27.0F);
    const glm::vec2 right = left + glm::vec2(hotbar.size.x - 9.0F * dot, 0.0F);
    const glm::vec2 above(0.0F, -22.0F);
    show_gauge(gui, heart, left, 1.0F, vitals.health / vital_rules.max_health, {0.9F, 0.16F, 0.18F, 1.0F});
    show_gauge(gui, loaf, right, -1.0F, vitals.food / static_cast<double>(vital_rules.max_food),
               {0.82F, 0.55F, 0.22F, 1.0F});
    if (const int armour = client.inventory().armour_points(client.replica()->content()); armour > 0) {
        show_gauge(gui, shield, left + above, 1.0F, armour / 20.0, {0.72F, 0.76F, 0.82F, 1.0F});
    }
    if (vitals.air < vital_rules.max_air) {
        show_gauge(gui, bubble, right + above, -1.0F, vitals.air / static_cast<double>(vital_rules.max_air),
                   {0.45F, 0.72F, 1.0F, 1.0F});
    }
}

void show_condition(Gui& gui, const Client& client) {
    const Rect whole = gui.whole();
    if (const auto pain = static_cast<float>(client.pain()); pain > 0.0F) {
        gui.fill(whole, {0.8F, 0.0F, 0.0F, 0.3F * pain});
    }
    for (int band = 1; client.vitals().burning && band <= 12; ++band) {
        const float height = whole.size.y * static_cast<float>(band) / 30.0F;
        gui.fill({{whole.corner.x, -whole.corner.y - height}, {whole.size.x, height}}, {1.0F, 0.45F, 0.05F, 0.06F});
    }
    if (client.vitals().asleep) {
        gui.fill(whole, {0.0F, 0.0F, 0.03F, 0.8F});
        draw_elements(gui, layout::label(tr("Sleeping… Walk away to get up"), style::white, 20.0F).centred(),
                      {{0.5F, 0.4F}});
    }
}

}  // namespace unmoor
