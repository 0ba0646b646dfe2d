#pragma once

#include "ui/settings.hpp"

namespace unmoor {

/// A set of defaults for the graphics. Each costs more than the one before it.
enum class GraphicsPreset : u8 { low, medium, high };
constexpr std::array<std::string_view, 3> preset_names{"low", "medium", "high"};

/// A preset is affordable if its test frame takes no more seconds than this. It is half a frame at 60 Hz, which leaves
/// the other half to the sea, the far land and the interface.
constexpr double preset_budget = 0.008;

Settings settings_of(GraphicsPreset preset);

/// Returns the seconds that a test frame takes with some settings.
using FrameTimer = std::function<Result<double>(const Settings&)>;

/// Times the presets from the lowest up, and returns the last before one that is too slow or cannot be drawn.
GraphicsPreset affordable_preset(const FrameTimer& timer);

/// Opens the player's settings. What their file leaves out comes from the affordable preset, and nothing is timed if it
/// leaves out none of a preset. If there is no file, one is written, so that the choice lasts.
SettingsFile open_settings(const fs::path& path, const std::function<bool(const std::string&)>& is_key,
                           const FrameTimer& timer);

}  // namespace unmoor
