#pragma once

#include "app/game/window.hpp"
#include "ui/settings.hpp"

namespace unmoor {

/// The visible window, and the settings that it follows.
class WindowSettings {
public:
    /// Logs what is wrong with the settings file.
    static Result<WindowSettings> open();
    /// With those settings in place of the player's, which are neither read nor saved.
    static Result<WindowSettings> open_with(Settings settings);

    Window& window() { return *window_; }
    Settings& settings() { return settings_; }
    /// Of the settings file as it was found, each with the file's name.
    std::vector<std::string> faults() const;

    /// Once in each frame: makes the window follow the settings, and these a window that has been resized. Unless they
    /// are being `edited`, what has changed is saved. A failure is reported once.
    Result<> follow_settings(bool edited);

private:
    WindowSettings(std::unique_ptr<Window> window, std::optional<SettingsFile> file, Settings settings)
        : window_(std::move(window)), file_(std::move(file)), settings_(std::move(settings)) {}
    static Result<WindowSettings> reveal(WindowSettings window_settings);

    std::unique_ptr<Window> window_;
    std::optional<SettingsFile> file_;
    Settings settings_;
    /// As the window has them, and the size that it took.
    std::optional<Settings> applied_;
    glm::ivec2 extent_{0};
    /// As they were when saving last failed.
    std::optional<Settings> unsaved_;
};

}  // namespace unmoor
