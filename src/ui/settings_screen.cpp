#include "ui/settings_screen.hpp"

#include "base/text.hpp"

namespace unmoor {
namespace {

constexpr Rect settings_panel{{-398.0F, -250.0F}, {796.0F, 490.0F}};
constexpr float setting_pitch = 44.0F;
constexpr std::array<glm::ivec2, 6> window_sizes{
    {{960, 540}, {1280, 720}, {1600, 900}, {1920, 1080}, {2560, 1440}, {3840, 2160}}};

std::string reading_of(const NumberSetting& row, double value) {
    if (row.value == &Settings::render_distance) return text("{} blocks", value * 16);
    if (row.value == &Settings::fov) return text("{}°", value);
    if (row.value == &Settings::volume) return text("{}%", value);
    if (row.value == &Settings::mouse_sensitivity) return text("{}", value);
    return value <= 1.0 && row.value != &Settings::ui_scale ? "Off" : text("{}×", value);
}

/// Lays out a row's title, and returns the room for its control.
Rect next_row(Gui& gui, std::string_view title, float& top) {
    const Rect control{{10.0F, top}, {360.0F, 32.0F}};
    gui.label(title, {settings_panel.corner.x + 28.0F, top + 21.0F});
    top += setting_pitch;
    return control;
}

/// Buttons at both ends of a control, which leave the middle. Returns -1, 0 or 1.
int stepper(Gui& gui, Rect& control) {
    const glm::vec2 square(control.size.y);
    const bool less = gui.button("−", {control.corner, square});
    const bool more = gui.button("+", {control.corner + control.size - square, square});
    control = {control.corner + glm::vec2(square.x + 8.0F, 0.0F),
               control.size - glm::vec2(2.0F * square.x + 16.0F, 0.0F)};
    return (more ? 1 : 0) - (less ? 1 : 0);
}

void show_number(Gui& gui, const NumberSetting& row, double& value, Rect control) {
    const bool doubles = row.step == 0.0;
    const int steps = stepper(gui, control);
    const double share =
        doubles ? std::log2(value) / std::log2(row.most) : (value - row.least) / (row.most - row.least);
    const std::optional<float> moved = gui.slider(static_cast<float>(share), reading_of(row, value), control);
    // The scale would move its own slider from under the pointer.
    if (moved && (row.value != &Settings::ui_scale || gui.is(GuiEvent::Kind::click))) {
        value =
            nearest_value(row, doubles ? std::pow(row.most, *moved) : std::lerp(row.least, row.most, double{*moved}));
    }
    if (steps != 0) value = nearest_value(row, doubles ? value * std::exp2(steps) : value + steps * row.step);
}

void show_window_size(Gui& gui, Settings& settings, Rect control) {
    const int steps = stepper(gui, control);
    gui.slider(0.0F, text("{} × {}", settings.window_width, settings.window_height), control);
    std::optional<glm::ivec2> chosen;
    for (const glm::ivec2 size : window_sizes) {
        if (steps < 0 ? size.x < settings.window_width : steps > 0 && !chosen && size.x > settings.window_width) {
            chosen = size;
        }
    }
    if (chosen) std::tie(settings.window_width, settings.window_height) = std::pair(chosen->x, chosen->y);
}

void show_options(Gui& gui, Settings& settings) {
    float top = settings_panel.corner.y + 30.0F;
    for (const NumberSetting& row : number_settings) {
        if (!row.name.starts_with("window_")) show_number(gui, row, settings.*row.value, next_row(gui, row.title, top));
    }
    show_window_size(gui, settings, next_row(gui, "Window size", top));
    for (const FlagSetting& row : flag_settings) {
        bool& flag = settings.*row.value;
        if (gui.button(flag ? "On" : "Off", next_row(gui, row.title, top), flag)) flag = !flag;
    }
}

}  // namespace

bool SettingsScreen::show(Gui& gui, Settings& settings) {
    if (listening_ && !gui.event().key.empty()) {
        settings.keys.bind(*listening_, gui.event().key);
        listening_.reset();
        return true;
    }
    gui.panel(settings_panel);
    if (gui.button("Options", {{-398.0F, -292.0F}, {130.0F, 34.0F}}, !on_keys_)) on_keys_ = false;
    if (gui.button("Keys", {{-260.0F, -292.0F}, {130.0F, 34.0F}}, on_keys_)) on_keys_ = true;
    on_keys_ ? show_keys(gui, settings.keys) : show_options(gui, settings);
    return !gui.button("Done", {{238.0F, 252.0F}, {160.0F, 38.0F}}) && !gui.is(GuiEvent::Kind::escape);
}

void SettingsScreen::show_keys(Gui& gui, Bindings& keys) {
    constexpr int rows = 11;
    for (int index = 0; index < std::ssize(action_types); ++index) {
        const auto action = static_cast<Action>(index);
        const glm::vec2 corner = settings_panel.corner + glm::vec2(18.0F, 20.0F) +
                                 glm::vec2(glm::ivec2(index / rows, index % rows)) * glm::vec2(258.0F, 42.0F);
        const bool listens = listening_ == action;
        gui.label(action_types[index].title, corner + glm::vec2(0.0F, 20.0F));
        if (gui.button(listens ? "Press a key" : keys[action], {corner + glm::vec2(128.0F, 0.0F), {114.0F, 30.0F}},
                       listens)) {
            listening_ = action;
        }
    }
    if (gui.button("Reset the keys", {{-398.0F, 252.0F}, {160.0F, 38.0F}})) keys = {};
}

}  // namespace unmoor
