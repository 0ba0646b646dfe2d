#include "ui/settings_screen.hpp"

#include "base/languages.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
#include "base/user_files.hpp"

namespace unmoor {
namespace {

constexpr std::array<glm::ivec2, 6> window_sizes{
    {{960, 540}, {1280, 720}, {1600, 900}, {1920, 1080}, {2560, 1440}, {3840, 2160}}};

std::string reading_of(const NumberSetting& row, double value) {
    if (row.value == &Settings::render_distance) return tr("{} blocks", value * 16);
    if (row.value == &Settings::shadow_distance) return tr("{} blocks", value);
    if (row.value == &Settings::shadow_quality) {
        return std::array{tr("Off"), tr("Low"), tr("High"), tr("Ultra")}[static_cast<size_t>(value)];
    }
    if (row.value == &Settings::water_quality) {
        return value == 0.0 ? tr("Low") : value == 1.0 ? tr("Medium") : tr("High");
    }
    if (row.value == &Settings::fov) return text("{}°", value);
    if (row.value == &Settings::volume || row.value == &Settings::brightness) return text("{}%", value);
    if (row.value == &Settings::mouse_sensitivity) return text("{}", value);
    return value <= 1.0 && row.value != &Settings::ui_scale ? tr("Off") : text("{}×", value);
}

/// The rows of a page of settings, each a title and a control.
struct SettingRows {
    void add(const std::string& title, layout::Element control) {
        table.add(layout::label(title).growing());
        table.add(std::move(control));
    }

    /// A reading between buttons that step back and on. With `slide` it is a slider too.
    void add_stepper(const std::string& title, std::string reading, const std::function<void(int)>& step,
                     float share = 0.0F, std::function<void(float)> slide = {}) {
        add(title, layout::row(layout::button("−", [step] { step(-1); }).named(title + " −").sized(36.0F, 36.0F),
                               layout::slider(std::move(reading), share, std::move(slide), step).named(title).growing(),
                               layout::button("+", [step] { step(1); }).named(title + " +").sized(36.0F, 36.0F))
                       .spaced(6.0F)
                       .sized(360.0F));
    }

    void add_number(double Settings::* member) {
        const NumberSetting& row = number_setting(member);
        double& value = settings.*member;
        const bool doubles = row.step == 0.0;
        const double share =
            doubles ? std::log2(value) / std::log2(row.most) : (value - row.least) / (row.most - row.least);
        const auto step = [&row, &value, doubles](int steps) {
            value = nearest_value(row, doubles ? value * std::exp2(steps) : value + steps * row.step);
        };
        const auto slide = [&row, &value, doubles, is_dragged = gui.is(GuiEvent::Kind::drag)](float moved) {
            // The scale would move its own slider from under the pointer.
            if (is_dragged && row.value == &Settings::ui_scale) return;
            value =
                nearest_value(row, doubles ? std::pow(row.most, moved) : std::lerp(row.least, row.most, double{moved}));
        };
        add_stepper(tr(row.title), reading_of(row, value), step, static_cast<float>(share), slide);
    }

    void add_flag(bool Settings::* member) {
        bool& flag = settings.*member;
        const std::string title = tr(std::ranges::find(flag_settings, member, &FlagSetting::value)->title);
        add(title, layout::toggle(flag ? tr("On") : tr("Off"), flag, [&flag] { flag = !flag; }).named(title));
    }

    const Gui& gui;
    Settings& settings;
    layout::Element table = layout::table(2).spaced(12.0F);
};

void step_window_size(Settings& settings, int steps) {
    std::optional<glm::ivec2> chosen;
    for (const glm::ivec2 size : window_sizes) {
        if (steps < 0 ? size.x < settings.window_width : !chosen && size.x > settings.window_width) chosen = size;
    }
    if (chosen) std::tie(settings.window_width, settings.window_height) = std::pair(chosen->x, chosen->y);
}

void step_texture_pack(std::string& chosen, int steps) {
    std::vector<std::string> packs{""};
    for (const fs::path& entry : entries_of(texture_packs_folder())) {
        if (std::error_code ignored; fs::is_directory(entry, ignored)) packs.push_back(entry.filename().string());
    }
    chosen = packs[(std::ranges::find(packs, chosen) - packs.begin() + std::ssize(packs) + steps) % std::ssize(packs)];
}

layout::Element options_page(const Gui& gui, Settings& settings) {
    SettingRows rows{gui, settings};
    for (const auto member : {&Settings::fov, &Settings::mouse_sensitivity, &Settings::volume, &Settings::brightness,
                              &Settings::ui_scale}) {
        rows.add_number(member);
    }
    rows.add_stepper(tr("Language"), language_name(settings.language), [&settings](int steps) {
        const std::vector<Language> all = languages();
        const auto place = std::ranges::find(all, settings.language, &Language::code) - all.begin();
        settings.language = all[(place + std::ssize(all) + steps) % std::ssize(all)].code;
    });
    if (!in_browser) {
        rows.add_stepper(tr("Window size"), text("{} × {}", settings.window_width, settings.window_height),
                         [&settings](int steps) { step_window_size(settings, steps); });
    }
    for (const auto member : {&Settings::invert_look, &Settings::full_screen}) rows.add_flag(member);
    if (!in_browser) rows.add_flag(&Settings::vsync);
    return std::move(rows.table);
}

layout::Element graphics_page(const Gui& gui, Settings& settings) {
    SettingRows rows{gui, settings};
    rows.add_number(&Settings::render_distance);
    rows.add_flag(&Settings::lod_enabled);
    for (const auto member : {&Settings::shadow_quality, &Settings::shadow_distance, &Settings::anisotropic_filtering,
                              &Settings::msaa_samples}) {
        rows.add_number(member);
    }
    rows.add_number(&Settings::water_quality);
    if (in_browser) return std::move(rows.table);
    std::string& pack = settings.texture_pack;
    rows.add_stepper(tr("Texture pack"), pack.empty() ? tr("The game's own") : printable(pack),
                     [&pack](int steps) { step_texture_pack(pack, steps); });
    return layout::column(std::move(rows.table), layout::note(tr("A pack is a folder of PNG files in {}",
                                                                 printable(texture_packs_folder().string()))));
}

}  // namespace

bool SettingsScreen::show(Gui& gui, Settings& settings, KeyLayout layout) {
    if (listening_ && !gui.event().key.place.empty()) {
        settings.keys.bind_pressed(*listening_, gui.event().key);
        listening_.reset();
        return true;
    }
    layout::Element tabs = layout::row().spaced(6.0F);
    for (const auto& [tab, title] : {std::pair(Tab::options, tr("Options")), std::pair(Tab::graphics, tr("Graphics")),
                                     std::pair(Tab::keys, tr("Keys"))}) {
        const auto choose = [this, wanted = tab] {
            tab_ = wanted;
            layout_.scroll_to_top("settings");
        };
        tabs.add(layout::button(title, choose, tab == tab_).sized(130.0F, 36.0F));
    }
    layout::Element page = tab_ == Tab::options    ? options_page(gui, settings)
                           : tab_ == Tab::graphics ? graphics_page(gui, settings)
                                                   : key_table({settings.keys, layout});
    bool is_done = gui.is(GuiEvent::Kind::escape);
    layout::Element foot = layout::row();
    if (tab_ == Tab::keys) foot.add(layout::dialog_button(tr("Reset the keys"), [&] { settings.keys = {}; }));
    foot.add(layout::spring());
    foot.add(layout::dialog_button(tr("Done"), [&] { is_done = true; }));
    // Every tab has one height, so that the tabs stay under the pointer.
    layout::Element body = layout::column(std::move(page)).scrolling().named("settings").sized(764.0F, 456.0F);
    layout_.show(
        gui,
        layout::column(std::move(tabs), layout::panel(layout::column(std::move(body))), std::move(foot)).spaced(6.0F));
    if (is_done) {
        layout_ = {};
        listening_.reset();
    }
    return !is_done;
}

layout::Element SettingsScreen::key_table(const KeyLabels& labels) {
    layout::Element table = layout::table(4).spaced(4.0F);
    const auto count = static_cast<int>(action_types.size());
    // The actions run down the left half, and then down the right.
    for (int cell = 0; cell < count; ++cell) {
        const int index = cell / 2 + (cell % 2) * ((count + 1) / 2);
        const auto action = static_cast<Action>(index);
        const bool listens = listening_ == action;
        const std::string title = tr(action_types[index].title);
        table.add(layout::label(title).padded(10.0F, 0.0F).growing());
        table.add(layout::button(
                      listens ? tr("Press a key") : labels[action], [this, action] { listening_ = action; }, listens)
                      .named(title)
                      .sized(150.0F, 30.0F));
    }
    return table;
}

}  // namespace unmoor
