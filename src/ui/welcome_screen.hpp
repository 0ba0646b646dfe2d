#pragma once

#include "ui/settings_screen.hpp"

namespace unmoor {

/// What stands for the title in a browser, where there is only the one server to join.
class WelcomeScreen {
public:
    enum class Request : u8 { join, save_key, load_key };

    /// `seconds` is any steady clock.
    void show(Gui& gui, Settings& settings, KeyLayout layout, double seconds);
    std::optional<Request> take_request() { return std::exchange(request_, std::nullopt); }
    bool is_in_settings() const { return is_in_settings_; }

    std::string name;
    std::string password;
    /// What has gone wrong, and what has gone well. Both are shown until the next click.
    std::vector<std::string> faults;
    std::string news;

private:
    void show_form(Gui& gui, double seconds);

    std::optional<Request> request_;
    Layout layout_;
    SettingsScreen settings_;
    bool is_in_settings_ = false;
};

}  // namespace unmoor
