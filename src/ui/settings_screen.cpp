#include "ui/settings_screen.hpp"

#include "base/text.hpp"
#include "base/user_files.hpp"

namespace unmoor {
namespace {

constexpr Rect settings_panel{{-398.0F, -250.0F}, {796.0F, 490.0F}};
constexpr float setting_pitch = 56.0F;
constexpr std::array<glm::ivec2, 6> window_sizes{
    {{960, 540}, {1280, 720}, {1600, 900}, {1920, 1080}, {2560, 1440}, {3840, 2160}}};

std::string reading_of(const NumberSetting& row, double value) {
    if (row.value == &Settings::render_distance) return text("{} blocks", value * 16);
    if (row.value == &Settings::shadow_distance) return text("{} blocks", value);
    if (row.value == &Settings::shadow_quality) {
        return std::array{"Off", "Low", "High", "Ultra"}[static_cast<size_t>(value)];
    }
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

void show_number(Gui& gui, Settings& settings, double Settings::* member, float& top) {
    const NumberSetting& row = number_setting(member);
    double& value = settings.*member;
    Rect control = next_row(gui, row.title, top);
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

void show_flag(Gui& gui, Settings& settings, bool Settings::* member, float& top) {
    bool& flag = settings.*member;
    if (gui.button(flag ? "On" : "Off",
                   next_row(gui, std::ranges::find(flag_settings, member, &FlagSetting::value)->title, top), flag)) {
        flag = !flag;
    }
}

void show_texture_pack(Gui& gui, std::string& chosen, Rect control) {
    const int steps = stepper(gui, control);
    gui.slider(0.0F, chosen.empty() ? "The game's own" : printable(chosen), control);
    if (steps == 0) return;
    std::vector<std::string> packs{""};
    for (const fs::path& entry : entries_of(texture_packs_folder())) {
        if (std::error_code ignored; fs::is_directory(entry, ignored)) packs.push_back(entry.filename().string());
    }
    chosen = packs[(std::ranges::find(packs, chosen) - packs.begin() + std::ssize(packs) + steps) % std::ssize(packs)];
}

void show_options(Gui& gui, Settings& settings) {
    float top = settings_panel.corner.y + 40.0F;
    for (const auto member : {&Settings::fov, &Settings::mouse_sensitivity, &Settings::volume, &Settings::ui_scale}) {
        show_number(gui, settings, member, top);
    }
    show_window_size(gui, settings, next_row(gui, "Window size", top));
    for (const auto member : {&Settings::full_screen, &Settings::vsync}) show_flag(gui, settings, member, top);
}

void show_graphics(Gui& gui, Settings& settings) {
    float top = settings_panel.corner.y + 40.0F;
    show_number(gui, settings, &Settings::render_distance, top);
    show_flag(gui, settings, &Settings::lod_enabled, top);
    for (const auto member : {&Settings::shadow_quality, &Settings::shadow_distance, &Settings::anisotropic_filtering,
                              &Settings::msaa_samples}) {
        show_number(gui, settings, member, top);
    }
    show_texture_pack(gui, settings.texture_pack, next_row(gui, "Texture pack", top));
    gui.label(printable("A pack is a folder of PNG files in " + texture_packs_folder().string()),
              {settings_panel.corner.x + 28.0F, top + 8.0F}, 0.0F, style::faint, 13.0F);
}

}  // namespace

bool SettingsScreen::show(Gui& gui, Settings& settings, KeyLayout layout) {
    if (listening_ && !gui.event().key.place.empty()) {
        settings.keys.bind_pressed(*listening_, gui.event().key);
        listening_.reset();
        return true;
    }
    gui.panel(settings_panel);
    Rect button{{-398.0F, -292.0F}, {130.0F, 34.0F}};
    for (const auto& [tab, title] :
         {std::pair(Tab::options, "Options"), std::pair(Tab::graphics, "Graphics"), std::pair(Tab::keys, "Keys")}) {
        if (gui.button(title, button, tab == tab_)) tab_ = tab;
        button.corner.x += button.size.x + 8.0F;
    }
    switch (tab_) {
    case Tab::options: show_options(gui, settings); break;
    case Tab::graphics: show_graphics(gui, settings); break;
    case Tab::keys: show_keys(gui, settings.keys, layout); break;
    }
    return !gui.button("Done", {{238.0F, 252.0F}, {160.0F, 38.0F}}) && !gui.is(GuiEvent::Kind::escape);
}

void SettingsScreen::show_keys(Gui& gui, Bindings& keys, KeyLayout layout) {
    const KeyLabels labels{keys, layout};
    constexpr int rows = 15;
    for (int index = 0; index < std::ssize(action_types); ++index) {
        const auto action = static_cast<Action>(index);
        const glm::vec2 corner = settings_panel.corner + glm::vec2(18.0F, 18.0F) +
                                 glm::vec2(glm::ivec2(index / rows, index % rows)) * glm::vec2(258.0F, 30.5F);
        const bool listens = listening_ == action;
        gui.label(action_types[index].title, corner + glm::vec2(0.0F, 20.0F));
        if (gui.button(listens ? "Press a key" : labels[action], {corner + glm::vec2(128.0F, 0.0F), {114.0F, 27.0F}},
                       listens)) {
            listening_ = action;
        }
    }
    if (gui.button("Reset the keys", {{-398.0F, 252.0F}, {160.0F, 38.0F}})) keys = {};
}

}  // namespace unmoor
