#pragma once

#include "systems/devices/device.hpp"

// The screen of a device: its settings, what its kind adds, its signals and its wires.
namespace unmoor {

namespace screen {
inline constexpr MenuKind panel{"panel"};
}  // namespace screen

/// In GUI units: the width of a panel's content.
constexpr float panel_width = 400.0F;

/// An event: the panel of a device has its settings and what its kind adds. Listeners may add more.
struct PanelDescribed {
    const Device& device;
    Form& form;
};

/// Returns whether the block is a device.
bool open_panel(Site& block, Actor& player);

/// A signal as players read it.
std::string signal_text(double value);

void install_panels(Registry& registry);

}  // namespace unmoor
