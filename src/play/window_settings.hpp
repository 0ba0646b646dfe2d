#pragma once

#include "ui/settings.hpp"
#include "window/window.hpp"

namespace unmoor {

/// The visible window, and the settings that it follows.
class WindowSettings {
public:
    /// Opens the window with the player's settings, and logs what is wrong with their file.
    static Result<WindowSettings> open();
    /// Opens the window with `settings`. The player's own are neither read nor saved.
    static Result<WindowSettings> open_with(Settings settings);

    Window& window() { return *window_; }
    Settings& settings() { return settings_; }
    /// The faults of the settings file as it was found, each with the file's name.
    std::vector<std::string> faults() const;

    /// Call it once in each frame. It applies the settings to the window, and stores a new window size in them. Unless
    /// they are being `edited`, changes are saved. A failure is reported once.
    Result<> follow_settings(bool edited);

private:
    WindowSettings(std::unique_ptr<Window> window, std::optional<SettingsFile> file, Settings settings)
        : window_(std::move(window)), file_(std::move(file)), settings_(std::move(settings)) {}
    static Result<WindowSettings> reveal(WindowSettings window_settings);

    std::unique_ptr<Window> window_;
    std::optional<SettingsFile> file_;
    Settings settings_;
    /// The settings that were last applied to the window, and the size that it took.
    std::optional<Settings> applied_;
    glm::ivec2 extent_{0};
    /// The settings as they were when saving last failed.
    std::optional<Settings> unsaved_;
};

}  // namespace unmoor
