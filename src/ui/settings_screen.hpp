#pragma once

#include "ui/gui.hpp"
#include "ui/settings.hpp"

namespace unmoor {

/// The pages on which settings and keys are changed.
class SettingsScreen {
public:
    /// Returns false once the player has closed the screen.
    bool show(Gui& gui, Settings& settings, KeyLayout layout);

private:
    enum class Tab : u8 { options, graphics, keys };

    void show_keys(Gui& gui, Bindings& keys, KeyLayout layout);

    Tab tab_ = Tab::options;
    /// The action that gets the next key.
    std::optional<Action> listening_;
};

}  // namespace unmoor
