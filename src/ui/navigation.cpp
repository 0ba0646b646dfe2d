#include "ui/navigation.hpp"

#include <numbers>

#include "base/translation.hpp"
#include "ui/theme.hpp"

namespace unmoor {
namespace {

constexpr glm::vec2 compass_size(420.0F, 50.0F);
/// The degrees to each side that the strip shows, and within which a marker is named.
constexpr double compass_reach = 80.0;
constexpr double compass_focus = 12.0;

/// Degrees clockwise from north.
double bearing_of(Vec3 way) {
    return glm::degrees(std::atan2(way.x, -way.z));
}

void show_compass_points(Gui& gui, const Rect& band, double heading) {
    const std::array names{tr_in("compass", "N"),  tr_in("compass", "NE"), tr_in("compass", "E"),
                           tr_in("compass", "SE"), tr_in("compass", "S"),  tr_in("compass", "SW"),
                           tr_in("compass", "W"),  tr_in("compass", "NW")};
    for (int degrees = 0; degrees < 360; degrees += 15) {
        const double off = std::remainder(degrees - heading, 360.0);
        if (std::abs(off) > compass_reach - 6.0) continue;
        const float x = band.middle().x + static_cast<float>(off / compass_reach) * band.size.x / 2.0F;
        if (degrees % 45 != 0) {
            gui.fill({{x - 0.5F, band.corner.y + 10.0F}, {1.0F, 8.0F}}, style::faint);
        } else {
            const bool is_cardinal = degrees % 90 == 0;
            gui.label(names[degrees / 45], {x, band.corner.y + 19.0F}, 0.5F, is_cardinal ? style::gold : style::faint,
                      is_cardinal ? 16.0F : 12.0F);
        }
    }
}

void show_compass(Gui& gui, const Rect& rect, const Client& client, const SceneView& view, Pictures& pictures) {
    const Rect band{rect.corner, {rect.size.x, 28.0F}};
    gui.fill(band, style::veil);
    theme::brass_rim(gui, band, 2.0F);
    // The last row of the projection is the way that the camera looks.
    const double heading = bearing_of(Vec3(glm::transpose(view.view_projection)[3]));
    show_compass_points(gui, band, heading);
    std::string words = text("{}°", (std::lround(heading) + 360) % 360);
    double nearest = compass_focus;
    for (const auto& [id, marker] : client.hud()) {
        if (marker.type != HudType::marker || marker.hidden || marker.shown == MarkerShown::map) continue;
        const std::optional<WorldPos> place = place_of_marker(*client.replica(), marker.target, view.alpha);
        if (!place) continue;
        const double off = std::remainder(bearing_of(*place - view.eye) - heading, 360.0);
        const auto share = static_cast<float>(std::clamp(off / compass_reach, -1.0, 1.0));
        show_marker_sign(gui, marker, band.middle() + glm::vec2(share * (band.size.x / 2.0F - 12.0F), 0.0F), pictures);
        if (std::abs(off) >= nearest) continue;
        nearest = std::abs(off);
        words = tr(marker.text) + "  " + shown_distance(glm::length(*place - view.eye));
    }
    const glm::vec2 foot(band.middle().x, band.corner.y + band.size.y);
    gui.polygon(std::array{foot + glm::vec2(0, -6), foot + glm::vec2(5, 1), foot + glm::vec2(-5, 1)}, style::white);
    const float width = gui.width_of(words, layout::small_letters) + 14.0F;
    gui.fill({foot + glm::vec2(-width / 2.0F, 3.0F), {width, 19.0F}}, style::veil);
    gui.label(words, foot + glm::vec2(0.0F, 17.0F), 0.5F, style::white, layout::small_letters);
}

}  // namespace

std::string shown_distance(double metres) {
    return metres < 1000.0 ? tr("{:.0f} m", metres) : tr("{:.1f} km", metres / 1000.0);
}

void show_marker_sign(Gui& gui, const HudElement& marker, glm::vec2 at, Pictures& pictures) {
    if (!marker.picture.empty()) return pictures.draw(gui, marker.picture, Rect{at, {}}.grown(12.0F));
    for (const float side : {8.0F, 6.0F}) {
        gui.polygon(std::array{at + glm::vec2(0.0F, -side), at + glm::vec2(side, 0.0F), at + glm::vec2(0.0F, side),
                               at + glm::vec2(-side, 0.0F)},
                    side > 7.0F ? style::tar : colour_or(marker.colour, style::gold));
    }
}

layout::Element compass_strip(const Client& client, const SceneView& view, Pictures& pictures) {
    return layout::drawing(compass_size,
                           [&](Gui& gui, const Rect& rect) { show_compass(gui, rect, client, view, pictures); });
}

void show_lens(Gui& gui) {
    constexpr int sides = 96;
    const float radius = 0.47F * std::min(gui.whole().size.x, gui.whole().size.y);
    const auto ring = [&](float inner, float outer, glm::vec4 colour) {
        const auto way = [](int corner) {
            const double angle = 2.0 * std::numbers::pi * corner / sides;
            return glm::vec2(std::cos(angle), std::sin(angle));
        };
        for (int side = 0; side < sides; ++side) {
            const glm::vec2 from = way(side);
            const glm::vec2 to = way(side + 1);
            gui.polygon(std::array{from * inner, from * outer, to * outer, to * inner}, colour);
        }
    };
    for (int step = 1; step <= 6; ++step) {
        ring(radius - 4.0F * static_cast<float>(step), radius, {0.0F, 0.0F, 0.0F, 0.09F});
    }
    ring(radius, glm::length(gui.whole().size), {0.02F, 0.015F, 0.01F, 1.0F});
    ring(radius, radius + 7.0F, style::brass);
}

}  // namespace unmoor
