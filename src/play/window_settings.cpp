#include "play/window_settings.hpp"

#include "base/languages.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "base/user_files.hpp"
#include "render/frame_probe.hpp"
#include "ui/presets.hpp"

namespace unmoor {
namespace {

fs::path settings_path() {
    return settings_folder() / "settings.json";
}

Result<double> time_test_frame(const Window& window, const Settings& settings) {
    const glm::ivec2 size = in_browser ? window.size() : glm::ivec2(settings.window_width, settings.window_height);
    return time_probe_frame(size, settings.view_distance(),
                            {.shadows = static_cast<int>(settings.shadow_quality),
                             .anisotropy = static_cast<int>(settings.anisotropic_filtering),
                             .samples = static_cast<int>(settings.msaa_samples)},
                            preset_budget);
}

}  // namespace

Result<WindowSettings> WindowSettings::open() {
    UNMOOR_LET(window, Window::open_visible());
    const SettingsFile file = open_settings(settings_path(), is_key_name,
                                            [&](const Settings& tried) { return time_test_frame(*window, tried); });
    return reveal({std::move(window), file, file.saved()});
}

Result<WindowSettings> WindowSettings::open_with(Settings settings) {
    UNMOOR_LET(window, Window::open_visible());
    return reveal({std::move(window), std::nullopt, std::move(settings)});
}

Result<WindowSettings> WindowSettings::reveal(WindowSettings window_settings) {
    return_large_blocks();
    log::info("drawing with {}", gl::renderer_name());
    for (const std::string& fault : window_settings.faults()) log::warning("{}", fault);
    UNMOOR_TRY(window_settings.follow_settings(true));
    window_settings.window().reveal();
    return window_settings;
}

std::vector<std::string> WindowSettings::faults() const {
    std::vector<std::string> lines = file_ ? file_->faults() : std::vector<std::string>();
    for (std::string& line : lines) line = text("{}: {}", settings_path().string(), line);
    return lines;
}

Result<> WindowSettings::follow_settings(bool edited) {
    if (window_->take_left_full_screen()) settings_.full_screen = false;
    const auto differs = [&](auto Settings::* member) { return !applied_ || *applied_.*member != settings_.*member; };
    if (differs(&Settings::language)) set_language(settings_.language);
    if (differs(&Settings::vsync)) window_->set_vsync(settings_.vsync);
    if (differs(&Settings::full_screen)) window_->set_full_screen(settings_.full_screen);
    if (differs(&Settings::window_width) || differs(&Settings::window_height) || differs(&Settings::full_screen)) {
        if (!settings_.full_screen) window_->resize(glm::dvec2(settings_.window_width, settings_.window_height));
        extent_ = window_->extent();
    }
    // While its edge is being dragged, each frame has another size.
    const bool resized = !settings_.full_screen && window_->extent() != extent_;
    extent_ = window_->extent();
    if (resized) {
        settings_.window_width = nearest_value(number_setting(&Settings::window_width), extent_.x);
        settings_.window_height = nearest_value(number_setting(&Settings::window_height), extent_.y);
    }
    if (applied_ != settings_) applied_ = settings_;

    if (!file_ || edited || resized || unsaved_ == settings_) return {};
    const Result<> saved = file_->save(settings_);
    unsaved_ = saved ? std::nullopt : std::optional(settings_);
    if (!saved) log::error("{}", saved.error().message);
    return saved;
}

}  // namespace unmoor
