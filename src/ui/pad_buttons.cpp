#include "ui/pad_buttons.hpp"

#include "base/translation.hpp"
#include "ui/layout.hpp"

namespace unmoor {

std::optional<Action> action_of(PadButton button, bool places_build) {
    std::optional<Action> found;
    for (const PadBinding& binding : pad_bindings) {
        if (binding.button == button && (!found || places_build)) found = binding.action;
    }
    return found;
}

std::string_view pad_label_of(Action action) {
    switch (action) {
    case Action::forward: return "L↑";
    case Action::back: return "L↓";
    case Action::left: return "L←";
    case Action::right: return "L→";
    case Action::zoom_in: return pad_button_labels[raw(PadButton::right_trigger)];
    case Action::zoom_out: return pad_button_labels[raw(PadButton::left_trigger)];
    default: break;
    }
    const auto binding = std::ranges::find(pad_bindings, action, &PadBinding::action);
    return binding == pad_bindings.end() ? std::string_view() : pad_button_labels[raw(binding->button)];
}

void show_pad_help(Gui& gui, bool points) {
    draw_elements(gui, layout::caption(tr("A: choose    B: back    X: half, or one    Y: send across")),
                  {{0.5F, 0.0F}, gui.whole().grown(-4.0F)});
    if (!points) return;
    const glm::vec2 tip = gui.pointer();
    gui.smooth_polygon(
        std::array{tip - glm::vec2(2.0F, 4.0F), tip + glm::vec2(21.0F, 16.0F), tip + glm::vec2(-2.0F, 27.0F)},
        style::tar);
    gui.smooth_polygon(std::array{tip, tip + glm::vec2(17.0F, 15.5F), tip + glm::vec2(0.0F, 23.5F)}, style::gold);
}

}  // namespace unmoor
