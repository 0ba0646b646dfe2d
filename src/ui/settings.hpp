#pragma once

#include <functional>
#include <map>

#include "base/system.hpp"
#include "ui/bindings.hpp"

namespace unmoor {

/// What the player has chosen. `docs/playing.md` says what each does.
struct Settings {
    /// In steps of 16 blocks.
    double render_distance = 15.0;
    double mouse_sensitivity = 50.0;
    double fov = 70.0;
    double shadow_quality = 2.0;
    double shadow_distance = 250.0;
    double water_quality = 2.0;
    double anisotropic_filtering = 16.0;
    double msaa_samples = 4.0;
    double ui_scale = 1.0;
    double window_width = 1920.0;
    double window_height = 1080.0;
    double volume = 100.0;
    /// Per cent. It is a gamma.
    double brightness = 100.0;
    bool invert_look = false;
    bool vsync = true;
    bool full_screen = false;
    bool lod_enabled = false;
    /// The name of a folder among the player's packs; empty for none.
    std::string texture_pack;
    /// The name and the address that were used at the last join.
    std::string player_name;
    std::string last_server;
    /// As in "de"; empty for the system's.
    std::string language;
    Bindings keys;
    /// Entries of the file that this version does not know, as JSON. They are written back.
    std::map<std::string, std::string> unknown;

    /// The defaults for a machine with a software renderer.
    static Settings modest();
    int view_distance() const { return static_cast<int>(render_distance) * 16; }
    bool operator==(const Settings&) const = default;
};

struct NumberSetting {
    std::string_view name;
    std::string_view title;
    double Settings::* value;
    double least;
    double most;
    /// The setting's values are multiples of this. With 0, they are powers of two.
    double step;
};

constexpr auto number_settings = std::to_array<NumberSetting>({
    {"render_distance", "Render distance", &Settings::render_distance, 4, 32, 1},
    {"fov", "Field of view", &Settings::fov, 30, 120, 1},
    {"mouse_sensitivity", "Mouse sensitivity", &Settings::mouse_sensitivity, 10, 200, 1},
    {"volume", "Volume", &Settings::volume, 0, 100, 1},
    {"brightness", "Brightness", &Settings::brightness, 50, 200, 5},
    {"shadow_quality", "Shadows", &Settings::shadow_quality, 0, 3, 1},
    {"shadow_distance", "Shadow distance", &Settings::shadow_distance, 30, 500, 10},
    {"water_quality", "Water", &Settings::water_quality, 0, 2, 1},
    {"anisotropic_filtering", "Anisotropic filtering", &Settings::anisotropic_filtering, 0, 16, 1},
    {"msaa_samples", "Antialiasing", &Settings::msaa_samples, 1, 8, 0},
    {"ui_scale", "Interface scale", &Settings::ui_scale, 0.5, 2, 0.05},
    {"window_width", "Window width", &Settings::window_width, 320, 16384, 1},
    {"window_height", "Window height", &Settings::window_height, 240, 16384, 1},
});

struct FlagSetting {
    std::string_view name;
    std::string_view title;
    bool Settings::* value;
};

constexpr auto flag_settings = std::to_array<FlagSetting>({
    {"invert_look", "Inverted look", &Settings::invert_look},
    {"vsync", "Vsync", &Settings::vsync},
    {"full_screen", "Full screen", &Settings::full_screen},
    {"lod_enabled", "Far view, to 8,192 blocks", &Settings::lod_enabled},
});

inline const NumberSetting& number_setting(double Settings::* value) {
    return *std::ranges::find(number_settings, value, &NumberSetting::value);
}

/// The nearest value that a setting can have.
double nearest_value(const NumberSetting& setting, double wanted);

/// Reads every valid entry of a settings file into `settings`, and returns a message for each invalid one. Text that
/// does not parse fails with its line number, and changes nothing.
Result<std::vector<std::string>> parse_settings(std::string_view json,
                                                const std::function<bool(const std::string&)>& is_key,
                                                Settings& settings);
std::string write_settings(const Settings& settings);

/// The settings on disk. They never keep the game from starting: a file that does not parse is copied to
/// `settings.json.old`, and the defaults are used.
class SettingsFile {
public:
    SettingsFile(fs::path path, Settings defaults, const std::function<bool(const std::string&)>& is_key);

    const Settings& saved() const { return saved_; }
    /// What was wrong with the file.
    const std::vector<std::string>& faults() const { return faults_; }
    /// Writes the settings if they differ from the saved ones. A file that had faults is first copied to
    /// `settings.json.old`.
    Result<> save(const Settings& settings);

private:
    /// Copies the file as it was found, once.
    Result<> keep_old();

    fs::path path_;
    Settings saved_;
    std::vector<std::string> faults_;
    bool is_copied_ = false;
};

}  // namespace unmoor
