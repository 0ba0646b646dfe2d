#pragma once

#include "ui/layout.hpp"
#include "ui/settings.hpp"

namespace unmoor {

/// The pages on which settings and keys are changed.
class SettingsScreen {
public:
    /// Returns false once the player has closed the screen.
    bool show(Gui& gui, Settings& settings, KeyLayout layout);

private:
    enum class Tab : u8 { options, graphics, keys };

    layout::Element key_table(const KeyLabels& labels);

    Tab tab_ = Tab::options;
    Layout layout_;
    /// The action that gets the next key.
    std::optional<Action> listening_;
};

}  // namespace unmoor
