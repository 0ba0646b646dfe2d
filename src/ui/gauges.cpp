#include "ui/gauges.hpp"

#include "client/shown.hpp"
#include "model/helm_marks.hpp"

namespace unmoor {

void show_gauges(Gui& gui, const Client& client) {
    constexpr float line_height = 21.0F;
    const Gauges& gauges = client.gauges();
    const std::vector<std::string_view> lines =
        gauges.readings.empty() ? std::vector<std::string_view>() : split(gauges.readings, '\n');
    glm::vec2 size(220.0F, 74.0F + line_height * static_cast<float>(lines.size()));
    for (const std::string_view line : lines) size.x = std::max(size.x, gui.width_of(line) + 28.0F);
    const Rect panel{-gui.whole().corner - size - glm::vec2(12.0F), size};
    gui.fill(panel, style::veil);
    const std::array dials{std::pair(text("{:.1f}", gauges.speed), "m/s"),
                           std::pair(text("{:.0f}", gauges.height + 0.0F), "m high")};
    for (size_t index = 0; index < dials.size(); ++index) {
        const glm::vec2 at = panel.corner + glm::vec2(size.x * (0.27F + 0.46F * static_cast<float>(index)), 38.0F);
        gui.label(dials[index].first, at, 0.5F, style::white, 32.0F);
        gui.label(dials[index].second, at + glm::vec2(0.0F, 20.0F), 0.5F, style::gold, 14.0F);
    }
    glm::vec2 pen = panel.corner + glm::vec2(size.x / 2.0F, 62.0F);
    for (const std::string_view line : lines) gui.label(line, pen += glm::vec2(0.0F, line_height), 0.5F);

    const auto marks = own_component<HelmMarks>(client);
    if (marks.volume == VolumeId::world) return;
    const Rect legend{panel.corner - glm::vec2(0.0F, 30.0F), {size.x, 26.0F}};
    gui.fill(legend, style::veil);
    const auto name_mark = [&](std::string_view name, float share, glm::vec4 colour) {
        gui.label(name, legend.corner + glm::vec2(size.x * share, 18.0F), 0.5F, colour);
    };
    name_mark("Mass", 0.2F, mass_mark_colour);
    if (marks.lift) name_mark("Lift", 0.5F, lift_mark_colour);
    if (marks.thrust) name_mark("Thrust", 0.8F, thrust_mark_colour);
}

std::string seat_hint(const Client& client, const KeyLabels& keys) {
    using enum Action;
    std::string hint = client.is_driving() ? client.gauges().keys + "; " : "";
    for (const auto& [name, action] : {std::pair("{forward}", forward),
                                       {"{back}", back},
                                       {"{left}", left},
                                       {"{right}", right},
                                       {"{jump}", jump},
                                       {"{sprint}", sprint},
                                       {"{hold}", hold_helm}}) {
        hint = replace_all(hint, name, keys[action]);
    }
    const bool is_at_helm = !client.seating().value_or(Seating{true}).sits;
    return text("{}{} gets up{}", hint, keys[sneak], is_at_helm ? text("; {} for more", keys[use]) : "");
}

}  // namespace unmoor
