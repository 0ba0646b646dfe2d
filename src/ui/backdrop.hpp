#pragma once

#include "ui/gui.hpp"

namespace unmoor {

/// A ship on a sea at dawn, behind every screen that has no world behind it. `seconds` is any steady clock.
void show_backdrop(Gui& gui, double seconds);
/// Shows a loading screen. Without a `share` that is done, the bar only shows that something is going on.
void show_loading(Gui& gui, std::string_view doing, std::optional<float> share, double seconds);
/// Shows what has gone wrong, along the bottom of the window.
void show_faults(Gui& gui, std::span<const std::string> faults);

}  // namespace unmoor
