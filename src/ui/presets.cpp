#include "ui/presets.hpp"

#include "base/log.hpp"
#include "base/user_files.hpp"

namespace unmoor {

Settings settings_of(GraphicsPreset preset) {
    if (preset == GraphicsPreset::low) return Settings::modest();
    Settings settings;
    settings.lod_enabled = true;
    if (preset == GraphicsPreset::medium) {
        settings.render_distance = 10.0;
        settings.shadow_quality = 1.0;
        settings.water_quality = 1.0;
        settings.anisotropic_filtering = 4.0;
        settings.msaa_samples = 1.0;
    }
    return settings;
}

GraphicsPreset affordable_preset(const FrameTimer& timer) {
    GraphicsPreset chosen = GraphicsPreset::low;
    for (const GraphicsPreset preset : {GraphicsPreset::low, GraphicsPreset::medium, GraphicsPreset::high}) {
        const Result<double> seconds = timer(settings_of(preset));
        if (!seconds) {
            log::warning("the {} preset cannot be drawn: {}", preset_names[raw(preset)], seconds.error().message);
            break;
        }
        log::info("a test frame of the {} preset took {:.1f} ms", preset_names[raw(preset)], *seconds * 1000.0);
        if (*seconds > preset_budget) break;
        chosen = preset;
    }
    return chosen;
}

SettingsFile open_settings(const fs::path& path, const std::function<bool(const std::string&)>& is_key,
                           const FrameTimer& timer) {
    Settings low = settings_of(GraphicsPreset::low);
    Settings high = settings_of(GraphicsPreset::high);
    const Result<std::string> json = read_text_file(path);
    if (json && parse_settings(*json, is_key, low) && parse_settings(*json, is_key, high) && low == high) {
        return {path, settings_of(GraphicsPreset::low), is_key};
    }
    const Settings defaults = settings_of(affordable_preset(timer));
    if (std::error_code error; fs::symlink_status(path, error).type() == fs::file_type::not_found) {
        if (const Result<> saved = replace_file(path, write_settings(defaults)); !saved) {
            log::warning("{}", saved.error().message);
        }
    }
    return {path, defaults, is_key};
}

}  // namespace unmoor
