#include "ui/helm_screen.hpp"

namespace unmoor {

namespace {

constexpr float reading_height = 24.0F;

/// By `HelmOrder`: its button, and what it does.
constexpr std::array<std::array<const char*, 2>, 6> order_words{{
    {"Assemble", "Sets what is marked loose, trimmed to float level"},
    {"Assemble as built", "Sets it loose with its true weight"},
    {"Moor", "Makes it part of the world again, where it is"},
    {"Trim", "Makes it float level, as it is now. In survival it only ballasts."},
    {"Undo", "Puts it back where it was assembled"},
    {"Launch", "Hauls it over the ground to the nearest water that floats it"},
}};

}  // namespace

bool show_helm(Gui& gui, Client& client) {
    const MenuView& helm = client.menu();
    const std::vector<std::string_view> lines = split(helm.text, '\n');
    const float more = reading_height * static_cast<float>(std::max<size_t>(lines.size(), 1) - 1);
    const Rect panel{{-gui.whole().corner.x - 320.0F, -140.0F},
                     {300.0F, 96.0F + more + 48.0F * static_cast<float>(helm.orders.size())}};
    gui.panel(panel);
    gui.label("Helm", panel.corner + glm::vec2(style::margin, 32.0F), 0.0F, style::gold, 18.0F);
    glm::vec2 pen = panel.corner + glm::vec2(style::margin, 62.0F);
    for (const std::string_view line : lines) {
        const float fit = std::min(1.0F, (panel.size.x - 2.0F * style::margin) / std::max(1.0F, gui.width_of(line)));
        gui.label(line, pen, 0.0F, style::white, style::letters * fit);
        pen.y += reading_height;
    }
    Rect button{panel.corner + glm::vec2(style::margin, 86.0F + more), {panel.size.x - 2.0F * style::margin, 38.0F}};
    for (const HelmOrder order : helm.orders) {
        if (raw(order) >= order_words.size()) continue;
        if (gui.button(order_words[raw(order)][0], button)) {
            client.send(protocol::AtHelm{order});
            return order == HelmOrder::trim;
        }
        if (gui.hovers(button)) gui.tooltip({order_words[raw(order)][1]});
        button.corner.y += 48.0F;
    }
    return true;
}

}  // namespace unmoor
